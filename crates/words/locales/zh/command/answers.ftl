## solve

answer-outcome = 轮到走的一方{ $outcome }
answer-win = 必胜
answer-loss = 必败
answer-draw = 可守和
answer-unknown = 未知
answer-winner = 胜方：{ $winner }
answer-score = 净胜分：{ $score }
answer-length = 步数：{ $length }
answer-legal-moves = 合法走法，以及走后对手的胜负：
answer-move-and-sequel = { $played }：{ $sequel }
answer-best-moves = 走法（最佳的在前）：
answer-moves = 制胜走法：
answer-move-leaving = { $played }，走后为 { $left }
answer-join-memory = ，且{ " " }
answer-cut-short = ……（未全部列出）
answer-grundy = SG 值：{ $value }
answer-value = 值：{ $value }
answer-mean = 均值：{ $mean }
answer-temperature = 温度：{ $temperature }
answer-quotient = 反常商：{ $quotient }
answer-genus-tame = 属：{ $genus }（驯顺）
answer-genus-wild = 属：{ $genus }（不驯顺）
answer-method = 方法：{ $method }
answer-method-and-kernel = 方法：{ $method }（{ $kernel }）
answer-method-name = { $name ->
        [theory] 闭式解
        [proof] 已证明的规律
        [table] 打表
        [search] 搜索
       *[other] { $name }
    }

## table

answer-table-grundy = SG 值
answer-table-outcomes = L 表示轮到走的一方必败
answer-table-one-axis = { $legend }；{ $heap } 等于行号加列号
answer-table-two-axes = { $legend }；纵向是 { $down }，横向是 { $across }
answer-column-outcome = 胜负
answer-column-grundy = SG值

## discover, check and verify

answer-no-finding = 没有发现规律
answer-tried = 尝试过{ $line }
answer-no-certificate = 没有写入 `{ $path }`：没有已证明的结论
answer-no-commands = 没有写入 `{ $path }`：这条规则或它的记数法无法用 Walnut 表述
answer-no-automaton = 没有写入 `{ $path }`：没有已证明的自动机
answer-valid = 证书有效：{ $claim }
answer-invalid =
    证书无效：{ $fault }
    它声称：{ $claim }
answer-in-game = 所说的游戏：
answer-in-other-game = 另一个游戏：

## survey

answer-survey-proved = { $n } 个已证明
answer-survey-checked = { $n } 个已检验
answer-survey-unknown = { $n } 个未知
answer-survey-error = { $n } 个出错
answer-survey-quotients = 反常商：{ $tame } 个已确定且驯顺，{ $wild } 个已确定且不驯顺，{ $partial } 个只求出一部分
answer-survey-no-quotient = { $tally }；{ $n } 个没有求出
answer-survey-resumed = { $counts }（其中 { $n } 个来自先前的运行）

## games

answer-games = 游戏
answer-games-octal = 任意八进制或十六进制编码。
answer-games-twists = 附加规则，写法如 nim+veto 或 wythoff+pass+misere
answer-games-more = `nimlab games 游戏名` 会输出该游戏的规则文本。存成 .rules 文件就可以自行修改。

## judge

judge-no-layout = 游戏需要用 `--layout` 说明题目的输入格式
judge-help-layout = 按顺序写出各个数的名字，如 `--layout "T * (n h[n])" --say First,Second`
judge-named = 不需要输入格式的题目有 `hdu2516`、`abc297g`、`p2599` 和 `arc137c`
judge-named-is-fixed = `{ $name }` 自带游戏、输入格式和输出：要改动其中任何一项，请改为给出游戏
stress-input-follows = 找到的最小输入：
cases-written = 已把 { $n } 份输入及其答案写入 { $path }

## serve

serve-address = 在浏览器中打开 { $address }
serve-on-network = 同一网络上的人也可以通过本机的 IP 地址来玩。
serve-stop = 按 Ctrl-C 停止。
serve-cannot-start = 无法启动服务器：{ $cause }
serve-port-in-use = 端口 { $port } 已被占用：请用 `--port` 换一个，或用 `--port 0` 任选一个空闲端口
serve-port-forbidden = 系统不允许使用端口 { $port }：请用 `--port` 换一个，或用 `--port 0` 任选一个空闲端口
serve-foreign-address = { $host } 不是本机的地址：请检查 `--host`
serve-cannot-listen = 无法监听 { $address }：{ $cause }
