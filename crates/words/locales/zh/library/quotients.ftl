claim-quotient = 反常商的阶为 { $order }，其中 { $losing } 个元素必败；从 n = { $preperiod } 起，大小为 n + { $period } 的堆与大小为 n 的堆对应同一个元素
claim-partial-quotient = 大小不超过 { $heap } 的各堆的反常商的阶为 { $order }，其中 { $losing } 个元素必败

objection-not-a-misere-sum = 反常商只适用于反常规则下互相独立、走法相同且没有记忆的各堆
objection-not-a-monoid = 这些乘积不构成交换幺半群，或者元素没有按规定的顺序编号
objection-not-reduced = 幺半群中有些元素是这些堆无法区分的
objection-other-quotient = 证据给出的是另一个商
objection-wrong-element = 对于大小不超过 { $heap } 的堆的某个和，幺半群给出的胜负不对

quotient-exact-so-far = 反常商精确到大小为 { $heap } 的堆，此时阶为 { $order }
quotient-stopped = { $exact }；到下一个堆时，{ $cause }
quotient-too-many-elements = 搜索到的元素超过了 { $limit } 个，所以它可能是无限的
quotient-too-many-copies = 同样的堆加到 { $limit } 个，胜负仍不循环，所以它可能是无限的
quotient-too-many-kinds = 需要区分的堆超过了 { $limit } 个
quotient-too-many-parts = 有一步会留下超过 { $limit } 个堆
quotient-too-much-work = 允许的计算量用完了
quotient-out-of-time = 时间用完了，更大的堆的反常商仍然未知
quotient-wrong-checkpoint = 断点文件里存的不是这个游戏的商：{ $cause }

explain-quotient = 已证明：{ $claim }。
explain-quotient-presentation = 幺半群：{ $presentation }
explain-quotient-losing = 其中的必败元素：{ $elements }

tried-quotient = 所有堆的反常商：{ $cause }
quotient-none-to-discover = 最大的堆和断点文件是给反常商用的；它要求反常规则、各堆互相独立且走法相同，并且每个参数都有值
quotient-tame = 它是驯顺的：某些 Nim 堆有同样的商
quotient-wild = 它是不驯顺的：任何 Nim 堆都没有同样的商
quotient-monoid = 幺半群：{ $presentation }
quotient-losing = 必败元素：{ $elements }
quotient-heaps = 从 0 起各堆的元素：{ $elements }
quotient-list-too-long = 太长，这里不显示；--json 会给出全部
    .app = 太长，这里不显示
