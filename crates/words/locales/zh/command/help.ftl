# The ids follow the names of commands, arguments and values: see src/cli/usage/help.rs.
# Lines break only at spaces, so keep each run of Chinese short.

help-nimlab = 用几行规则描述取石子类游戏，精确而快速地求解、打表
# These work as they stand in cmd.exe too, which knows no single quotes and drops a `^`.
help-examples =
    示例:
      nimlab solve nim+veto 3 4 5 --explain
      nimlab table wythoff --max 12
      nimlab table "sum of n; move n -= k for k in [1, 3, 4]" --max 20 --grundy
      nimlab plot wythoff --max 400 -o wythoff.png
      nimlab discover nim+veto --heaps 2
      nimlab play nim+veto
    { "" }
    退出码：0 已作答，1 猜想不成立或证书无效，2 输入有误，
    3 超时、内存不足或算不到。
    中文由语言模型撰写，如有出入，以英文（`--lang en`）为准。

## Shared by several commands

help-any-lang = 消息和帮助的语言 [默认：终端上随系统语言，否则为 en]
help-any-game = 内置游戏名或 .rules 文件（可带 +附加规则），或规则文本
help-any-mover = 规则中有名字的两方由谁先走
help-any-set = 给参数赋值，或指定对局中途的记忆量；`NAME=@FILE` 从文件读入列表
help-any-json = 输出 JSON
help-any-max = 每堆的大小从 0 到 N
help-any-heaps = 堆数 [默认：规则自带的堆数，否则为 1]
help-any-vary = 把参数或记忆量作为新的一维，范围是 A 到 B
help-any-checkpoint = 把很长的单堆序列存入此断点文件，并从中续算
help-any-save = 写出第一个证明的证书，供 `nimlab verify` 检验
help-any-dot = 把已证明的自动机写成 Graphviz 文件
help-any-walnut = 把已证明的自动机写成定理证明器 Walnut 的文件，并把在其中证明它的命令写入 FILE.commands
help-any-method = 只用这种方法
help-any-method-auto = 代价最小的精确方法
help-any-method-theory = 只用闭式解
help-any-method-proof = 只用已证明的周期和自动机
help-any-method-table = 只打表
help-any-method-search = 只搜索：不用理论，也不用规律
help-any-threads = 最多用这么多线程 [默认：每个核心一个]
help-any-time-limit = 超过这么久就放弃，退出码为 3
help-any-memory-limit = 打表和搜索的内存上限，如 200MB [默认：4GiB，内存小的机器上更少]

## Each command

help-games = 列出内置游戏，或给出某个游戏的规则

help-solve = 求解一个局面：谁胜、怎么走、用了什么方法
help-solve-heaps = 各堆的大小，如 3 4 5 或 1e18，也可以是一排字母
help-solve-input = 从文件读入各堆；- 表示标准输入
help-solve-batch = 每行读一个局面，每行答一个（答案总是英文）
help-solve-moves = 列出这么多种制胜走法，all 为全部，legal 为所有合法走法及其结果 [默认：1，可否决 K 次时为 K+1]
help-solve-explain = 解释答案为什么成立
help-solve-grundy = 各堆不独立时也求 SG 值（反常规则或否决下没有）
help-solve-value = 给出可在和中相加的值：SG 值、史密斯值、标准型或反常商的元素
help-solve-genus = 给出康威的属（如 4^146），并说明局面是否驯顺
help-solve-length = 求胜方求快、负方拖延时的步数，并把最佳走法列在前面
help-solve-json = 输出 JSON；与 --batch 同用时每行一个 JSON

help-table = 对一定大小以内的所有初始局面打表
help-table-grundy = 给出 SG 值，而不是胜负
help-table-losing = 只给出必败局面
help-table-count = 只给出必败局面的个数
help-table-sorted = 只保留各堆从小到大排列的局面
help-table-format = 输出格式 [默认：按输出文件的扩展名，否则为 text]
help-table-json = 等同于 --format json
help-table-output = 写入此文件，表打完后才替换原文件
help-table-explain = 在标准错误上说明所用的方法和算法

help-count = 统计必败的初始局面，规模可以远超打表
help-count-heaps = 堆数，或堆数的范围，如 1..100 [默认：--max 的个数，否则为规则自带的堆数，否则为 1]
help-count-min = 每堆至少为 A
help-count-max = 每堆至多为 N；也可以每堆各给一个上限，如 2,3,4
help-count-sizes = 每堆只能取这些大小，如 3,5,7；`@FILE` 从文件读入
help-count-total = 各堆之和为 T
help-count-sorted = 只统计各堆从小到大排列的局面
help-count-where = 只统计满足此条件的局面，如 "h[2] == 2 * h[1]"
help-count-wins = 改为统计必胜局面。和局既不算胜也不算负
help-count-sum = 不数个数，而是对这些局面求此式之和，如 "sum(h)"
help-count-mod = 对 M 取模，M 不必是质数
help-count-json = 把结果输出为 JSON 字符串
help-count-explain = 在标准错误上说明计数的方法

help-plot = 把表画成 PNG 或 SVG 图片
help-plot-depth = 有三堆时，在 Z 以内找必败的第三堆 [默认：N]
help-plot-grundy = 画 SG 值 [默认：一维或二维且有 SG 值时就画]
help-plot-losing = 画必败局面
help-plot-title = 图的标题 [默认：所输入的游戏]
help-plot-size = 宽和高的像素数，如 1200x800 [默认：使格子大小均匀]
help-plot-font = TrueType 或 OpenType 字体，用于 PNG 中内置字体没有的字
help-plot-format = 图片格式 [默认：按输出文件的扩展名]
help-plot-output = 写入此文件，画完后才替换原文件；- 表示标准输出

help-check = 推翻或证明一个猜想，或说明它在多大范围内成立
help-check-losing = 猜想必败局面恰好满足此式，如 "xor(h) == 0"
help-check-grundy = 猜想 SG 值等于此式，如 "n % 4"
help-check-length = 猜想除和局外，最优对局的步数等于此式
help-check-score = 猜想行棋方的领先等于此式
help-check-holds = 猜想此式处处成立。式中可用 loss、win、draw、grundy、length 和 score，如 "grundy(n + 7) == grundy"
help-check-other = --holds 中 other_loss、other_grundy 等词所指的游戏
help-check-outcomes = 配合 --same-as，只比较胜负
help-check-where = 猜想只针对满足此式的局面
help-check-min = 不考虑有堆小于 A 的初始局面
help-check-same-as = 猜想与此游戏的 SG 值或得分相同（都没有时比较胜负）
help-check-heaps = 堆数 [默认：规则自带的堆数，否则看猜想]
help-check-max = 每堆从 0 比较到 N [默认：约一秒能算到的范围]

help-discover = 寻找游戏的规律，并加以证明
help-discover-heaps = 堆数 [默认：规则自带的堆数，否则不限]
help-discover-min = 不考虑有堆小于 A 的初始局面
help-discover-length = 研究最优对局的步数
help-discover-score = 研究行棋方的领先；有得分的规则默认如此
help-discover-periods-only = 只找周期；反常规则下只找反常商
help-discover-max = 只求大小不超过 N 的各堆的部分反常商
help-discover-checkpoint = 只求反常商，并把进度存入 FILE，以便下次继续

help-verify = 从头重新检验一份证书
help-verify-file = `discover --save` 或 `check --save` 写出的证书；- 表示标准输入

help-survey = 普查一族游戏的周期或规律，每个游戏一行
help-survey-game = 普查此游戏，--vary 的每种取值组合各算一次
help-survey-octal = 普查不超过这么多位的所有八进制编码
help-survey-subtraction = 普查取数不超过 N 的所有减法集合
help-survey-input = 普查此文件中的游戏，每行一个；- 表示标准输入
help-survey-discover = 除周期外，也找公式和自动机
help-survey-length = 研究最优对局的步数
help-survey-misere = 每个游戏都改为走最后一步者输，并给出它的反常商
help-survey-heaps = 找规律时的堆数 [默认：规则自带的堆数，否则不限]
help-survey-format = 输出格式 [默认：按输出文件的扩展名，否则为 csv]
help-survey-json = 等同于 --format jsonl
help-survey-output = 把每一行追加到此文件，并从已有的行续算
help-survey-threads = 同时计算这么多个游戏 [默认：每个核心一个]
help-survey-time-limit = 每个游戏的时间 [默认：至多半分钟]
help-survey-memory-limit = 每个游戏的内存，如 200MB [默认：1GiB，内存小的机器上均分]

help-judge = 按竞赛题自己的输入输出格式作答
help-judge-input = 从此文件读入，而不是标准输入
help-any-problem = 游戏（需配合 --layout）， 或内置的题目： `hdu2516`、 `abc297g`、 `p2599`、 `arc137c`
help-any-layout = 按顺序写出输入中各个数的名字， 如 "T * (n h[n])" 或 "x y until 0"
help-any-say = 必胜、必败、和局时的输出， 如 `First,Second` 或 `{"{"}heap{"}"} {"{"}take{"}"},lose` [默认：`win,loss,draw`]
help-any-range = 输入中某个参数、记忆、个数或堆的取值范围

help-stress = 把你的程序与正确答案对拍，找出它出错的最小输入
help-stress-program = 程序及其参数，写在 -- 之后； 不经过命令解释器
help-stress-min = 堆的最小值 [默认：0]
help-stress-max = 堆的最大值 [默认：1e9]
help-stress-heaps = 堆数（输入格式未固定时） [默认：1..10]
help-stress-seed = 换一个数就换一批大数据
help-stress-rounds = 小数据和大数据各跑这么多轮，不限时间 [默认：5 轮，至多 10 秒]
help-stress-run-limit = 单组数据运行这么久就算超时 [默认：3]
help-stress-batch = 即使输入格式没有组数，也一次给多组数据； 程序须读到输入结束
help-stress-time-limit = 这么久之后停止，不算失败

help-cases = 为题目生成测试数据，约一半是必败局面
help-cases-min = 堆的最小值 [默认：0]
help-cases-max = 堆的最大值
help-cases-heaps = 堆数（输入格式未固定时） [默认：1..10，难算的游戏更少]
help-cases-count = 生成多少组数据
help-cases-seed = 换一个数就换一批数据
help-cases-output = 把编号的 `.in` 和 `.ans` 文件写入此文件夹
help-cases-per-file = 每个文件至多几组数据 [默认：1]

help-play = 在终端里对弈，对手是电脑或另一个人
help-play-heaps = 各堆的大小，如 3 4 5 [默认：一个先手必胜的初始局面]
help-play-puzzle = 生成初始局面，难度为简单、中等或困难
help-play-strength = 电脑的水平：简单、中等或完美
help-play-first = 谁先走：你或电脑
help-play-two-players = 两个人共用一个键盘对弈
help-play-seed = 固定电脑的选择和生成的初始局面 [默认：每次不同]
help-play-load = 继续已保存的对局
help-play-time-limit = 电脑每次应对、提示或复盘的时限

help-sheet = 生成可打印的题单，含规则、谜题和答案
help-sheet-rules = 游戏列表里的规则（如 `veto`）、可带 +附加规则的游戏、.rules 文件或规则文本 [默认：Matrix67 的十条规则]
help-sheet-output = 要写的 HTML 文件；- 表示标准输出
help-sheet-seed = 换一个数就换一批谜题
help-sheet-title = 题单的标题

help-serve = 启动本地网页服务器，在浏览器里玩
help-serve-port = 监听的端口；0 表示任选一个空闲端口
help-serve-host = 监听的 IP 地址；0.0.0.0 允许同一网络上的所有人访问
help-serve-time-limit = 单个请求超过这么久就放弃
help-serve-memory-limit = 单个请求打表和搜索的内存上限 [默认：256MB，内存小的机器上更少]

help-completions = 输出在 shell 中补全 nimlab 命令的脚本
help-completions-shell = 所用的 shell

help-man = 输出 man 手册页，或写出所有命令的手册页
help-man-output = 把 nimlab.1 和各命令的手册页写入此文件夹，如 ~/.local/share/man/man1

## Placeholders

help-value-command = 命令
help-value-difficulty = 难度
help-value-digits = 位数
help-value-expr = 表达式
help-value-file = 文件
help-value-folder = 文件夹
help-value-format = 格式
help-value-game = 游戏
help-value-heap = 堆
help-value-lang = 语言
help-value-layout = 输入格式
help-value-list = 列表
help-value-method = 方法
help-value-name-range = 名称=A..B
help-value-name-value = 名称=值
help-value-options = 选项
help-value-problem = 题目
help-value-program = 程序
help-value-rule = 规则
help-value-seconds = 秒数
help-value-size = 大小
help-value-strength = 水平
help-value-text = 文字
help-value-title = 标题
help-value-who = 谁
help-value-words = 输出

## The frame. In English, clap itself writes all but the first.

help-heading-limits = 限制
help-heading-usage = 用法
help-heading-commands = 命令
help-heading-arguments = 参数
help-heading-options = 选项
help-help = 显示本帮助，或某个命令的帮助
help-help-only = 显示帮助
help-help-short = 显示帮助（--help 更详细）
help-help-long = 显示帮助（-h 更简短）
help-version = 显示版本
help-default = { "[" }默认：{ $value }]
help-values = { "[" }可选：{ $names }]
help-values-listed =
    可选的值：
    { $lines }
