tabulate-min-above-max = 堆的下限 { $min } 大于上限 { $max }
tabulate-checkpoint-of-lengths = 检查点保存的是 SG 值，所以不能用于步数表
tabulate-checkpoint-of-genera = 检查点保存的是值，所以不能用于只有属的表
tabulate-checkpoint-of-quotient = 反常规则下检查点保存的是反常商，所以只能用于值表
tabulate-no-grundy-scores = 计分游戏没有 SG 值：请改为求胜负，结果会带上净胜分
tabulate-no-grundy-players = 区分双方的游戏没有 SG 值：请改为求胜负，结果会带上胜负类别
tabulate-no-grundy-endings = 这条规则的终局条件会结束整个游戏，所以没有 SG 值：请改为求胜负或步数
tabulate-no-grundy-draws = 这个游戏可能永不结束，所以没有 SG 值：请改为求胜负或步数
tabulate-has-draw = 表中有和局，而这种请求只能给出胜或负
tabulate-undecided = 有 { $n } 个初始局面未定：堆可以无限增大，有限的搜索不能判定所有局面
tabulate-losses-incomplete = 列出的必败局面可能不全：堆可以无限增大，有 { $n } 个初始局面未定
tabulate-count-incomplete = 个数至少是 { $losses }，也可能更多：堆可以无限增大，有 { $n } 个初始局面未定
kernel-retrograde-region = 逆向分析
tabulate-quotient = 反常商：{ $presentation }
tabulate-quotient-for = { $varied } 时的反常商：{ $presentation }
tabulate-no-one-quotient = 没有找到一个能表示所有这些堆的反常商
tabulate-all-tame = { $heaps ->
        [1] 这些堆都是驯顺的。
       *[other] 这些初始局面都是驯顺的。
    }
tabulate-first-wild = { $heaps ->
        [1] 这些堆不全是驯顺的：第一个不驯顺的是 { $position }。
       *[other] 这些初始局面不全是驯顺的：第一个不驯顺的是 ({ $position })。
    }
tabulate-stopped = 表只打到大小为 { $heap } 的堆，这部分是精确的：{ $cause }
tabulate-out-of-time = 时间限制不允许再算下去
tabulate-no-number = 这种格式只能存数，而{ $kind ->
        [smith] 史密斯值
        [canonical] 标准型
        [quotient] 反常商的元素
       *[genus] 属
    }是文本：请改用 CSV 或 JSON
