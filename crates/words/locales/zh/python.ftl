python-unknown-language = 语言只能是 "en" 或 "zh"，不能是 { $tag }
python-unknown-method = method 只能是 auto、theory、proof、table 或 search，不能是 { $name }
python-time-limit = time_limit 必须是正的秒数，或 None
python-memory-limit = memory_limit 必须是正的字节数，或 '200MB' 这样的大小
python-no-threads = threads 至少是 1，或为 None
python-none-in-flight = in_flight 至少是 1
python-heap-count = heaps 必须在 1 到 { $most } 之间
python-negative = { $name } 不能为负
python-set-and-varied = { $name } 同时出现在 set 和 vary 中
python-bad-range = { $name } 的范围不能为空，步长必须是 1，且不能超出 64 位
python-no-integer = 这不是十进制整数

python-only-with-rule = { $name } 只能用于规则，不能用于函数
python-misere-with-rule = { $name } 不能用于规则：请加上附加规则 +misere
python-together = { $name } 不能与 { $other } 同时给出
python-without-losing = { $name } 必须与 losing 同时给出，因为数组的每个轴对应一堆
python-with-executor = { $name } 不能与 executor 同时给出，因为后者有自己的工作进程
python-without-discover = { $name } 必须与 discover 同时给出

python-no-grundy = 在反常规则下 SG 值不能相加，所以不提供 SG 值：请改为求胜负
python-positions-too-many = 局面太多，超出了内存限制：答案未知
python-memory-refused = 系统拒绝分配内存：{ $cause }
python-move-to = 走到 { $position }

python-rule-file = `{ $name }` 是规则文件，覆盖后就没有了：请换一个文件
python-file-in-use = `{ $name }` 正被另一次运行使用：请换一个文件
python-plot-format = 图只能保存为 .png 或 .svg，不能保存为 { $name }
python-no-font = 没有字体包含 { $characters }：请指定字体，或保存为 SVG

python-no-row = 有一个工作进程没有返回结果：{ $cause }
python-survey-closed = 普查已经关闭
python-all-rows = 共 { $n } 个游戏：{ $counts }
python-first-rows = 显示前 { $shown } 个，共 { $n } 个游戏：{ $counts }
python-rows-with = { $n } 个{ $verdict ->
        [proved] 已证明
        [checked] 已检验
        [unknown] 未知
       *[error] 出错
    }
python-unknown-program-language = 程序的语言只能是 "cpp" 或 "python"，不能是 { $name }
