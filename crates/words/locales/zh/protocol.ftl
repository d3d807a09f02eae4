request-not-understood = 无法理解这个请求：{ $cause }
    .app = 无法理解这个请求：请检查输入，或刷新页面
request-too-large = 无法理解这个请求：它超过了 { $limit } MiB 的上限
request-not-for-computer = 无法理解这个请求：现在不该电脑做决定
request-csv-too-large = CSV 超过了 { $limit } MiB 的上限：请使用 `nimlab table`
    .app = CSV 超过了 { $limit } MiB 的上限：请把每堆上限调小
lesson-unknown = 闯关中没有名为 { $name } 的一课
lesson-does-not-fit = { $name } 这一课不适用于这个初始局面
request-min-out-of-range = 每堆下限必须在 0 到 { $limit } 之间，不能是 { $min }
request-values-too-many = 这里的值表只能有一堆或两堆，至多 { $limit } 格
request-values-stopped = { $of ->
        [genus] 属
       *[other] 值
    }只显示到大小为 { $heap } 的堆，其余的在这里算起来太久。
