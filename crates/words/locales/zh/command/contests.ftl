## Reading a judge's input

place-case = 第 { $number } 组数据：{ $cause }
place-item = { $name }：{ $cause }
contest-ends-before = 输入在 { $name } 之前就结束了
contest-too-few = 输入声明有 { $count } 项，却只给出 { $given } 项，缺少 { $name }
contest-too-few-heaps = 输入声明有 { $count } 堆，却只给出 { $given } 堆，缺少 { $name }
contest-too-much = 输入的数比声明的多，从 { $next } 开始
contest-number-of-cases = 数据组数
contest-length-of = { $name } 的长度
contest-no-value = 无法由这些数算出{ $what }
contest-negative = { $what } 为 { $value }，但它不能是负数
contest-too-long = { $name } 应有 { $count } 项，而上限是 { $limit }
contest-too-many-cases = 输入声明有 { $count } 组数据，但它远没有这么长
contest-not-letter = 这里应是字母，而不是 { $number }
contest-not-increasing = 题目要求这些数严格递增
contest-unread-parameter = 参数 { $name } 没有值：请在输入格式中读取它，或直接给它设值
contest-no-move = 胜负已知，但算不出要输出的走法
contest-no-detail = 胜负已知，但算不出 `{ $detail }`
say-no-draw = 结果是和局，却没有给出和局时的输出：请加上第三项，如 `First,Second,Draw`

## Making cases

bounds-no-sizes = { $min } 到 { $max } 之间没有可取的堆
bounds-no-heaps = 堆数的范围必须在 1 到 { $limit } 之内
bounds-fixed-heaps = 输入格式已把堆数固定为 { $n }
bounds-unknown-name = 给了 { $name } 的范围，但输入格式不读取这个值
bounds-bad-range = { $name } 的范围是空的，或含有负的堆或个数
bounds-no-case = 在这些范围内没有找到规则允许的数据
bounds-last-objection = 最后一次尝试：{ $cause }
cases-count = 数据组数必须在 1 到 { $limit } 之间
cases-too-large = 这些数据将超过 { $limit } 个数
cases-help-smaller = 请减小堆的大小、堆数或参数

## stress

stress-no-program = 没有给出程序
stress-unstartable = 无法启动 { $name }：{ $cause }
stress-help-path = 若是当前文件夹中的文件，请写成 `./{ $name }`
stress-nothing-decided = 连最小的数据也要算很久
stress-no-time = 还没有通过任何数据，时间就用完了，因此没有结论
stress-passed = 通过了 { $cases } 组数据：最小的 { $small } 组和抽取的 { $large } 组，其中 { $losses } 组必败
stress-extent = 至多 { $n } 堆，每堆至多 { $largest }
stress-skipped = 有 { $n } 组一时算不出结果，已略去
stress-wrong-answer = 答案错误
stress-crash = 运行错误：{ $how }
stress-signal = 程序被信号 `{ $name }` 终止
stress-exit-code = 程序的退出码为 { $code }
stress-hang = 运行超时：程序没有按时结束
stress-stray-output = 多余输出：程序输出了答案以外的内容
stress-expected = 应输出：{ $output }
stress-got = 实际输出：{ $output }
stress-errors = 它的标准错误：{ $output }
stress-nothing = （无）
stress-any-move = 任何同样好的走法都算对

## b-files, and files that are no positions

bfile-axes = `b-file` 只能存一个数列，而这张表有 { $n } 维：请只用一堆，或改用 `--format csv`
bfile-gap = `b-file` 不能有空缺，而规则不考虑大小为 { $heap } 的堆
columns-no-such-column = 第 { $column } 列没有内容
batch-looks-like-bfile = 这看起来是 `b-file`，第一列是序号，但两列都被当成了堆。若只要数列的项，请加上 `--column 2`
batch-looks-like-judge = 这看起来是评测输入，但每一行（包括个数）都被当成了局面。可以试试 `nimlab judge GAME --layout "{ $layout }"`
help-solve-column = 只读取每行的这一列， 如 `b-file` 的项在第 2 列
python-no-layout = 游戏需要输入格式，如 `layout="T * (n h[n])"`
