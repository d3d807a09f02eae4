lower-unknown-name = 未知的名字 { $name }
lower-help-function = `{ $name }` 是函数：请写成 `{ $name }(..)`
lower-help-formula-names = 各堆是 `h[1]`、`h[2]` 等，只有一堆时也可以写 `n`；规则里的名字同样可用
lower-help-part-of-sum = 游戏的和里，每个子游戏只能看到自己；用 `heaps h[]` 才能看到所有的堆
lower-help-bind = 请先绑定再使用，如 `for 1 <= { $name } <= 3`，或用 `param { $name }` 声明它
lower-name-in-use = 名字 { $name } 已被使用
lower-help-rename = 请换一个名字
lower-too-large = 规则完全展开后，超过了大小或嵌套的上限
lower-help-fewer-helpers = 请少在 `let` 定义里嵌套其他 `let` 定义
lower-help-rename-or-test = 请换一个名字；如果是要对它加条件，请写在 `if` 之后

lower-misplaced-quantifier = `each`、`some`、`up to` 和 `exactly` 写在一个范围或列表之前，每个走法只能用一次
lower-too-many-bindings = 这个 `for` 超过了 { $limit } 个绑定的上限
lower-help-binding = 绑定的写法是 `1 <= k <= n`、`k >= 1` 或 `k in 列表`；多个绑定用逗号分隔，条件写在 `if` 之后
lower-not-a-binding = { $text } 不是绑定
lower-help-lower-end = 请同时给出下界，如 `1 <= k <= n`
lower-no-lower-end = 这个绑定没有下界
lower-unsolved-end = 这个界用到了它所限定的名字，而且不只是减去它的倍数
lower-help-unsolved-end = 请用不含这个名字的上下界来绑定它，如 `1 <= k <= n`，再把 { $test } 写在 `if` 之后

lower-not-a-number = { $text } 是列表，而这里需要一个数
lower-help-not-a-number = 请取其中的一项：`h[1]`、`max(h)`、`for k in S`
lower-not-a-list = { $text } 是数，而这里需要一个列表
lower-help-not-a-list = 列表的写法如 `[1, 3, 4]` 或 `divisors(n)`
lower-generator = { $text } 是生成式
lower-help-generator = 它要单独写在方括号里，或 `min`、`max`、`sum`、`xor`、`gcd`、`all`、`any`、`distinct` 的括号里
lower-endless = { $text } 是无穷的
lower-help-endless = 请给它加上界，如 `for 1 <= p <= n if p in primes`
lower-help-helper-order = `let` 定义只能使用写在它上面的定义，不能使用自身
lower-not-defined-yet = { $name } 还没有定义
lower-argument-count = { $name } 需要 { $n } 个自变量
lower-index-zero = 下标 0 越界
lower-help-index-zero = 列表和堆都从 1 开始编号
lower-base = 进制的基数必须是不小于 2 的常数
lower-help-base = 后面还可以写一个基数，例如 `{ $name }(n, 3)`
lower-probe-heaps = `{ $name }` 的自变量是一个局面的各堆：1 到 { $most } 个数，或一个长度固定的列表
lower-help-count = 例如 `count(h, 1)`
lower-help-not-a-function = 乘法请写 `*`；从列表中取一项请写 `[..]`
lower-help-functions = 可用的函数有：{ $names }
lower-unknown-function = 未知的函数 { $name }

lower-missing-parameter = 参数 `{ $name }` 没有值
lower-help-missing-parameter = 请用 `--set { $name }=值` 给它一个值，或写上默认值：`{ $name } = 3`
    .app = 请给它一个值，如 `param { $name } = 3`
lower-requirement = 规则要求 { $test }
lower-requirement-with-values = 规则要求 { $test }，而现在 { $values }
lower-only-parameters = 这里只能使用参数
lower-help-only-parameters = 对局面的条件要写在走法的 `if` 里
lower-memory-order = 这里用到的记忆量还没有值
lower-help-memory-order = 初始值可以使用堆、参数和写在前面的记忆量
lower-remove-and-change = 这一步既移除一堆，又改变它
lower-help-remove-and-change = 下标指的是走这一步之前的那一排，请改变留下的那一堆：`h[i] += h[j], remove h[j]`
lower-split-and-change = 这个走法既拆分这一堆，又改变它
lower-help-split-and-change = 请在拆出的部分里做减法：`split a, n - k - a`
lower-not-a-place = { $name } 不是堆，也不是记忆量
lower-help-one-heap = 请指明一堆，如 `h[i] -= k for 1 <= i <= len(h), k >= 1`
lower-help-declare-memory = 会随走法改变的值要用 `memory` 声明
lower-set-twice = 这个走法给 { $name } 赋值之后又改变了它
lower-help-set-twice = 只有 `+=` 和 `-=` 可以叠加；不同的选择请写成不同的走法
lower-split-needs-sum = 这个 `split` 没有指明拆哪一堆，所以只能用在子游戏的和里
lower-help-split-needs-sum = 请用 `sum of n` 声明各堆，或在 `heaps h[]` 下写 `split h[i] into a, b`
lower-split-twice = 一个走法只能拆分一次
lower-help-split-twice = 请一次列出所有部分：`split a, b, c`
lower-parameter-too-large = `{ $name }` 超过了参数的上限 2^63 - 1

lower-formula-heap-count = 这个公式适用于 { $n } 堆，而不是 { $heaps } 堆
lower-help-formula-heap-count = 某一堆请写 `h[1]`，所有的堆请写 `xor(n % 4 for n in h)`

screen-unbounded = 这个绑定没有上界，走法会有无穷多种
screen-help-power = `^` 是异或：乘方请写成 `2 ** k`
screen-help-unbounded = 请从堆中减去它的正整数倍（`n -= k`），或给它一个上界（`1 <= k <= n`）

lower-not-a-player = { $name } 不是玩家：玩家是 { $first } 和 { $second }
lower-scores-and-ending = 计分的游戏由分差决定胜负，不能再用结束条件判胜负
lower-help-scores-and-ending = 请在每种走法后加 `if` 来结束游戏，再用 `payoff` 给终局计分
lower-payoff-twice = 规则里已经有一个 `payoff`
lower-help-payoff-twice = 请用 `+` 合并，或用 `条件 ? a : b` 选择

lower-needs-row = `remove` 和 `split … into` 会改变一排堆的长度，而这个游戏的堆不是一排
lower-help-needs-row = 请用 `heaps h[]` 声明各堆
lower-not-a-heap = { $name } 不是这个走法可以替换的堆
lower-help-not-a-heap = 请指明这一排中的一堆，如 `remove h[i] for 1 <= i <= len(h)`
lower-not-a-part = { $text } 不是一个子游戏：这里每个子游戏有 { $width } 堆
lower-help-not-a-part = 请把每个子游戏写在括号里：`split (a, k), (a, b - k)`
lower-tuple = { $text } 是含多堆的子游戏，只能用在由这种子游戏组成的和的 `split` 里
lower-help-tuple = 列表用方括号：`[1, 3, 4]`
lower-list-of-lists = { $text } 的元素是列表，所以只能用在 `for` 的绑定里
lower-help-partitions = 例如 `move split p for p in partitions(n) if len(p) > 1`
lower-list-too-long = 这个列表算起来太久，或有元素超过 2^63 - 1
lower-help-empty-part = 在和里，把这一堆设为 0 即可；若要一排，请用 `heaps h[]` 或 `sum of h[]` 声明各堆
lower-help-turns = 行棋方会自动轮换；若要让一方连走，请给另一方一个只是停着的走法
