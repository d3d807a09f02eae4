## The key above a grid

grid-lengths = W3 表示轮到走的一方 3 步获胜，L2 表示 2 步告负
grid-scores = 轮到走的一方的净胜分
grid-scores-and-lengths = 轮到走的一方的净胜分 / 步数
grid-classes = L：{ $left } 必胜，R：{ $right } 必胜，N：先手必胜，P：先手必败
grid-values = { $kind ->
        [grundy] SG 值
        [smith] 史密斯值
        [quotient] 反常商的元素
       *[genus] 各局面的属
    }
grid-forms = 标准型，正值对 { $left } 有利
grid-and-mover = { $legend }；{ $mover } 先走
grid-and-draws = { $legend }；D 表示和局
grid-and-drawn-class = { $legend }，D：至少一方先走时是和局
grid-and-undecided = { $legend }；? 表示未定
grid-and-blanks = { $legend }；空白表示不在考虑之列

## A list

grid-column-class = 类别
grid-column-winner = 胜方
grid-column-length = 步数
grid-column-score = 净胜分
grid-column-value = 值
grid-column-mean = 均值
grid-column-temperature = 温度
grid-column-genus = 属
grid-undecided = 未定

## Arguments

argument-min-too-large = `--min` 必须小于 2^63
table-file-spared = 输出文件保持原样，各行已写到标准输出

## Help

help-table-min = 每堆从 A 开始，而不是从 0 开始
help-table-length = 给出胜方求快、负方拖延时的步数
help-table-value = 给出可在和中相加的值：SG 值、史密斯值、标准型或反常商的元素
help-table-genus = 给出康威的属，并说明是否所有初始局面都是驯顺的
help-plot-min = 每堆从 A 开始，而不是从 0 开始
help-plot-length = 画胜方求快、负方拖延时的步数
help-plot-score = 画轮到走的一方的净胜分 [默认：一维或二维且规则计分时就画]
