# Reading and writing, and how a failure is told.

command-error = 错误：{ $message }
command-warning = 警告：{ $message }
command-false-quote = 有个参数以 { $quote } 开头，而当前的命令行不把它当作引号。请把规则或猜想放在英文双引号里，如 `"sum of n; move n -= 1"`
command-at = { $place }：{ $message }
command-line-number = 第 { $number } 行
command-progress = { $done } { $unit }
command-progress-share = { $percent }%，共 { $total } { $unit }

stream-input = 标准输入
stream-output = 标准输出
stream-unreadable = 无法读取 { $name }：{ $cause }
stream-too-long = { $name } 超过了 { $most } MiB 的上限
stream-unwritable = 无法写入 `{ $path }`：{ $cause }
stream-output-unwritable = 无法写出结果：{ $cause }
stream-in-use = 另一次运行正在使用它，或别的程序正打开着它
stream-same-file = { $output } 与{ $other } 是同一个文件，后者会丢失：请换一个文件
stream-no-font = 没有字体含有 `{ $character }`，只能画成方框：请加上 `--font 文件`，或改为输出 SVG
stream-english-legend = 找不到中文字体，图例将使用英文：请用 `--font 文件` 指定字体，或改为输出 SVG

role-of-file = { $role } `{ $path }`
role-rule = 规则文件
role-input = 输入文件
role-output = 输出文件
role-checkpoint = 断点文件
role-certificate = 证书
role-graphviz = Graphviz 文件
role-walnut-commands = Walnut 命令文件
role-walnut = Walnut 文件
role-font = 字体文件
role-games = 游戏列表
role-saved-game = 对局存档
