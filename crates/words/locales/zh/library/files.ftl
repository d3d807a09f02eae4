place-line = 第 { $number } 行：{ $cause }
place-game = 第 { $number } 个游戏：{ $cause }
place-value = { $cause }（在 { $name } 的值中）
place-column = { $cause }（在 { $name } 列中）

open-unreadable = 无法读取 { $path }：{ $cause }
    .app = 无法读取该文件
open-help-text-file = 找到了文件 { $path }：请去掉文件名末尾的 `.txt`（Windows 可能隐藏了它）
    .app = { "" }
file-set-aside = 无法替换 `{ $path }`，可能有别的程序正打开着它：新内容已另存为同一文件夹中的 `{ $spare }`
    .app = 无法替换该文件，可能有别的程序正打开着它

saved-malformed = 保存的对局已损坏：{ $cause }
    .app = 保存的对局已损坏：请重新开局
saved-too-large = 保存的对局已损坏：它超过了 { $limit } MiB 的上限
saved-no-version = 保存的对局已损坏：它没有版本号
saved-newer = 保存的对局是第 { $version } 版格式，而这个 nimlab 最高只能读第 { $known } 版：请更新 nimlab

columns-without-rows = 输入只有列名，没有数
columns-many-rows = 这张表的每一行都是一个局面：加上 `--batch` 可以全部求解
    .app = 这张表的每一行都是一个局面：请一次只给一个
columns-unclear = { $row } 既不是数，也不是能看出哪些列是堆的表头：请用规则里的名字或 h1、h2…… 作列名，或在这一行开头加上 `#`
columns-too-many-cells = 这一行有 { $cells } 个单元格，而表头只有 { $names } 个列名
columns-missing-number = { $name } 列缺少一个数

checkpoint-no-sequence = 断点文件保存的是减法游戏或取子拆分游戏的 SG 序列，或者反常商，而这个游戏两者都没有
checkpoint-with-vary = 断点文件只保存一个序列，所以不能让任何量变动取值
checkpoint-wrong-values = 断点文件里的值有误（从大小为 { $heap } 的堆可以看出）：请删除它，重新开始
checkpoint-unwritable = 无法写入断点文件 `{ $path }`：{ $cause }
    .app = 无法写入断点文件
checkpoint-refused = 断点文件 `{ $path }` { $fault }
    .app = 断点文件{ $fault }
checkpoint-in-use = 正被另一次运行使用：请等它结束，或换一个文件
checkpoint-unreadable = 无法读取：{ $cause }
checkpoint-not-a-file = 无法读取：它不是普通文件
checkpoint-of-another-game = 属于另一个游戏 { $game }：请换一个文件
checkpoint-damaged = 已损坏：请删除它，重新开始
checkpoint-foreign = 不是 nimlab 的断点文件
checkpoint-version = 是第 { $version } 版格式，而这个 nimlab 只能读到第 { $known } 版
