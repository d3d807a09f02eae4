## A program's opening comment

export-rule = 本程序由 nimlab 根据以下规则生成：
export-theorem = 已证明：该规则的走法恰好是某个游戏的走法，而那个游戏的解是已知定理
export-theorem-sampled =
    已检验：该规则的走法恰好是某个游戏的走法，而那个游戏的解是已知定理
      对 { $count } 组参数成立，取值从 2 到 { $largest }
      其他参数未经证明
export-search = 暴力求解：逐一考察规则本身的走法，结果精确，但只适合小局面
export-sizes = 每堆最多可到 10^18。
export-heaps = 局面必须恰好有 { $n } 堆。
export-set-first = 请先给这些变量赋值，改变它们时如有 `known` 须清空：{ $names }。
export-wins = wins(h) 表示各堆为 h 时轮到走的一方是否必胜。
export-loses = loses(h) 表示各堆为 h 时轮到走的一方是否必败。
export-outcome = 各堆为 h 时，轮到走的一方必胜则 outcome(h) 为 1，必败为 -1，和棋为 0。
export-grundy = grundy(h) 是 SG 值。
export-score = score(h) 是轮到走的一方的领先分数。
export-length = length(h) 是胜方求快、败方拖延时的步数。
export-best-move = best_move(h) 是走一步制胜或最佳走法之后的各堆。停一手或没有这种走法时各堆不变。
export-was-run = 已与 nimlab 的引擎对拍，结果一致。
export-was-not-run = 未与 nimlab 的引擎对拍。

## Its trial

export-agreed = 已测试：程序与引擎对拍了 { $n } 组数据，结果一致
export-not-run = 未测试：{ $reason }
export-not-asked = 没有要求运行
export-no-tool = { $names } 都无法启动
export-no-time = 剩余的时间太少
export-no-cases = 找不到引擎和程序都能很快算完的数据
export-does-not-compile =
    程序无法编译，这是 nimlab 或 { $compiler } 的问题：
    { $complaint }
export-disagrees =
    程序与引擎的结果不一致，这是 nimlab 的问题。输入为：
    { $input }

## Refusals

export-no-theorem = 没有闭式解能给出程序要输出的全部内容
export-no-proof = 没有已证明的规律能给出程序要输出的全部内容
export-no-end = 参数未知时无法确定无上界的变量在哪里结束：请在规则中写出上界
export-not-open = 有参数必须在生成程序之前给出值：{ $cause }
export-list-of-memories = 程序不能为每个部分分别读取 `{ $name }` 的值
export-memory-too-large = 程序中记忆的初始值必须是一个 64 位整数
export-heaps-differ = 输入格式读取 { $read } 堆，而不是 { $heaps } 堆
export-length-and-value = 程序不能同时给出步数与得分或 SG 值
export-wide-letters = C++ 程序只能读取 ASCII 字母：请改用 Python 或其他字母
