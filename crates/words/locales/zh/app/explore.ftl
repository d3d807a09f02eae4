explore-title = 探索
explore-lead = 写下规则，打表看胜负，找出规律。
explore-examples = 从示例开始…
explore-catalogue = 经典游戏
explore-problems = 竞赛题目
explore-own-rules = 你之前写的规则
explore-back-to-own = 回到你写的规则
explore-write-out = 展开成规则文本
explore-twists = 附加规则
explore-no-twists = 无
explore-add-twist = 添加…
explore-bad-twist = 附加规则有问题。
explore-no-value = 请在下面填写 { $names } 的值。
explore-bad-value = { $name } 的值有问题。
explore-bad-extent-min = 每堆下限有问题。
explore-bad-extent-max = 每堆上限有问题。
explore-heaps = 堆数
explore-min = 下限
explore-mover = 先走方
explore-mover-named = { $name } 先走
explore-size = 每堆上限
explore-shown = 显示
explore-grundy-values = SG 值
explore-outcomes = 胜负
explore-lengths = 步数
explore-scores = 净胜分
explore-classes = 类别
explore-loss-mark = 败
explore-working = 计算中…
explore-cancel = 取消
explore-cancelled = 已取消，没有结论。
explore-retry = 重新画图
explore-stale = 这是上一条有效规则的图。
explore-mend = 改正规则后就能看到图。
explore-no-picture = 最多只能画 { $n } 堆的图，但“局面”和“规律”照常可用。
explore-download = 下载
explore-copy-link = 复制链接
explore-link-label = 本次探索的链接
explore-failure-no_rule = 请写一条规则，或从示例开始。
explore-failure-bad_input = 输入有误。
explore-failure-out_of_reach = 规模太大，算不出来，答案未知。
explore-failure-out_of_time = 计算超时，答案未知。
explore-failure-out_of_memory = 内存不够，答案未知。

syntax-title = 规则怎么写
syntax-sum = 各堆互相独立，每步只动一堆。
syntax-heaps = 恰好这几堆，合成一个游戏。
syntax-list = 任意多堆：h[1] 到 h[len(h)]。
syntax-move = 每个 k 是一种走法；结果为负的不算。
syntax-lists = 也可以用 [1, 3, 4]、squares、fibonacci、divisors(n)、digits(n)。
syntax-split = 把一堆分成几堆。
syntax-param = 参数：一个数或一个列表，可以在这里填值。
syntax-memory = 记忆：走法可以读写的一个数。
syntax-misere = 走最后一步的人输；不写则是赢。
syntax-ending = 终局：对局到此结束，轮到走的一方输。也可以写 `win if`、`draw if`。
syntax-assume = 只考虑满足条件的开局。
syntax-draws = 永不结束的对局算和棋。
syntax-players = 双方有名字，也可以各有各的走法。
syntax-gain = 走的一方得分，这一堆从这一排中移除。得分高的人赢。
syntax-names = 也可以直接写名称（如 kayles）或八进制代码（如 0.137）。

picture-title = 图
picture-label = 表的图像
picture-help = 指向格子查看，点击选定；滚轮或双指缩放，拖动平移。按键：方向键（Shift 跳 10 格）、+ − 0，回车开局。
picture-zoom-in = 放大
picture-zoom-out = 缩小
picture-whole = 全图

legend-grundy = SG 值
legend-losses-so-far = 必败点累计个数
legend-length = 步数
legend-score = 先手的净胜分
legend-class-so-far = 同类局面累计个数
legend-sign = { $sign }：{ $meaning }
legend-win = 必胜
legend-loss = 必败
legend-zero = 0（必败）
legend-losing-z = 必败的 { $z }
legend-several = 多个
legend-none = { $max } 以内没有

cell-title = 局面
cell-help = 可以很大，如 { $sample }
cell-no-position = 请输入局面，或选一个格子。
cell-no-rule = 规则可用之后才有答案。
cell-unread = 读不懂这个局面。
cell-outside = 这个局面在图的范围之外。
cell-other-heaps = 这个局面有 { $n } 堆，所以不在图中。
cell-win = 先手必胜
cell-loss = 先手必败
cell-draw = 和局
cell-undecided = 胜负未定
cell-left_out = 规则不考虑这个开局
cell-winner = 胜方：{ $name }
cell-score = 先手的净胜分：{ $score }
cell-length = 双方最优时共走 { $n } 步
cell-ask-length = 计算步数
cell-best-moves = 走法（最佳的在前）：
cell-grundy = SG 值为 { $value }
cell-value-grundy = SG 值为 { $value }
cell-value-smith = 史密斯值为 { $value }
cell-value-canonical = 标准型为 { $value }
cell-value-quotient = 反常商中的元素：{ $value }
cell-mean-and-temperature = 均值 { $mean }，温度 { $temperature }
cell-left = 正值对 { $name } 有利。
cell-quotient = 反常商
cell-genus-tame = 属为 { $genus }，驯顺
cell-genus-wild = 属为 { $genus }，不驯顺
cell-moves = 制胜走法：
cell-no-moves = 没有可列出的制胜走法。
cell-more-moves = 另有 { $n } 种。
cell-maybe-more = 可能还有别的。
cell-undecided-z = 这里有些 { $z } 的胜负未定。
cell-losing-z = { $min ->
        [0] { $max } 以内
       *[other] { $min } 到 { $max } 之间
    }，这里只有 { $z } = { $value } 必败。
cell-several-losing-z = 这里有多个 { $z } 必败，{ $min ->
        [0] 最小的
       *[other] 从 { $min } 起最小的
    }是 { $value }。
cell-no-losing-z = { $min ->
        [0] { $max } 以内
       *[other] { $min } 到 { $max } 之间
    }，这里没有必败的 { $z }。
cell-play = 从这里开局
cell-play-second = 让电脑先走
cell-cannot-play = 无法从这个局面开局。

numbers-title = 表
numbers-row-width = 列数
numbers-values = 显示值
numbers-values-grundy = 每格是 SG 值。
numbers-values-smith = 每格是史密斯值。
numbers-values-canonical = 每格是标准型，以先列出的一方为左方。
numbers-values-quotient = 每格是反常商的元素，下面是它的属。
numbers-values-genus = 每格是局面的属。
numbers-values-end = 值只显示到大小为 { $heap } 的堆。
numbers-genus = 属 { $genus }
numbers-bad-width = 列数须在 1 到 { $most } 之间。
numbers-left = 上一页
numbers-right = 下一页
numbers-down = 下方一页
numbers-up = 上方一页
numbers-losses = 表中的必败局面：{ $losses }
numbers-no-losses = 表中没有必败局面。
numbers-some-undecided = 有些局面胜负未定。{ $n ->
        [0] 其余局面中没有必败的。
       *[other] 其余局面中必败的有：{ $losses }
    }
numbers-of-three = 每格是必败的最小 { $z }；带 + 表示还有更多。

patterns-title = 规律
patterns-discover = 自动找规律
patterns-discover-lengths = 找步数的规律
patterns-any-heaps = 针对任意堆数
patterns-none = 没有找到规律，但这不说明规律不存在。
patterns-tried = 还尝试过什么
patterns-certificate = 下载证明证书
patterns-copy-cpp = 复制为 C++
patterns-copy-python = 复制为 Python
patterns-program = 代码

guess-title = 检验猜想
guess-losing = 必败条件
guess-grundy = SG 值
guess-length = 步数
guess-score = 净胜分
guess-same_as = 等同于
guess-holds-kind = 恒成立
guess-help-holds = 用 loss、win、draw、grundy、length 和 score 表示本局面的值，用 grundy(a, b) 这样的写法表示其他局面的值。
guess-label = 猜想
guess-sample = 例如 { $guess }
guess-test = 检验
guess-help = 可以用规则里的名字，或用 h 表示各堆的列表。
guess-help-game = 写出另一个游戏的名称或规则。
guess-bad = 猜想有问题。
guess-bad-rule = 规则有问题，所以没有检验猜想。
guess-untested = 无法检验这个猜想。
guess-counterexample = 一个反例是 { $position }。
guess-counterexample-because = 一个反例是 { $position }：{ $reason }。
guess-holds = { $n } 堆时猜想成立。
guess-show = 查看

verdict-proved = 已证明
verdict-checked = 已检验
verdict-refuted = 不成立

reach-all = 对任意大小都成立。
reach-heaps-to = 堆数任意，每堆不超过 { $max }。
reach-table = { $n } 堆且每堆不超过 { $max }
reach-range = 范围：{ $range }。
reach-no-more = 这不是证明。
reach-doubt = 原因：{ $reason }。

finding-any-heaps = 任意堆数时
finding-heaps = { $n } 堆时
finding-period = 从大小为 { $preperiod } 的堆起，单堆的 SG 值以 { $period } 为周期重复。
finding-saltus = 从大小为 { $preperiod } 的堆起，堆每增加 { $period }，SG 值增加 { $saltus }。
finding-losing = { $scope }，先手必败当且仅当：
finding-grundy = { $scope }，SG 值为：
finding-quotient = 反常商的阶为 { $order }，其中 { $losing } 个元素必败。先手必败当且仅当各堆对应元素的乘积是必败元素。
finding-quotient-tame = 它是驯顺的：某些 Nim 堆有同样的商。
finding-quotient-wild = 它是不驯顺的：任何 Nim 堆都没有同样的商。
finding-quotient-period = 从大小为 { $preperiod } 的堆起，元素以 { $period } 为周期重复。
finding-quotient-monoid = 幺半群
finding-quotient-losing = 其中的必败元素
finding-quotient-heaps = 大小为 0、1、2……的堆对应的元素
finding-recurrence = 单堆的 SG 值 g 满足递推式：
finding-automaton = { $scope }，一个 { $states } 状态的自动机读入各堆的{ $numeration }表示，即可判定必败。

numeration-base2 = 二进制
numeration-base3 = 三进制
numeration-zeckendorf = 斐波那契（齐肯多夫）
numeration-pell = 佩尔
numeration-tribonacci = 三阶斐波那契
numeration-base = { $base } 进制
numeration-ostrowski = 奥斯特洛夫斯基（位权 { $places }……）
numeration-recurrence = 贪心（位权 { $places }……）

progress-count = { $unit }：{ $count }

unit-heaps = 已算堆数
unit-tables = 已算的表
unit-formulas-tried = 已尝试的公式
unit-heaps-checked = 已检验堆数
unit-positions = 已算局面
unit-positions-searched = 已搜索局面
unit-positions-listed = 已列出局面
