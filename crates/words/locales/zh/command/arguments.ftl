# Arguments that a command refuses.

argument-no-equals = `{ $written }` 里没有 `=`：请写成 `{ $flag } { $shape }`
argument-seconds = 请给出正的秒数，如 10 或 0.5
argument-size = 请给出一个大小，如 200MB 或 4GiB
argument-thousands = `{ $written }` 像是带千位分隔符的一个数，但这里逗号用来分隔各个大小：请去掉逗号
argument-negative = 它不能是负数
argument-pixels = 请给出宽和高的像素数，如 1200x800
argument-address = 请给出 IP 地址，如 127.0.0.1 或 0.0.0.0
argument-set-and-varied = `{ $name }` 不能既用 `--set` 赋值，又用 `--vary` 变化
argument-set-and-column = `{ $name }` 不能既用 `--set` 赋值，又作为一列
argument-range = 范围要写成 A..B，如 `limit=1..10`
argument-range-too-wide = 变化的值不能超出 64 位整数
argument-no-heaps = 没有给出各堆：请写在游戏后面，或用 `--input 文件`
argument-no-opening = 没有给出各堆，也选不出合适的初始局面
argument-checkpoint-and-column = 断点文件只保存一个序列，所以不能用列来赋值
argument-vary-needs-game = `--vary` 和 `--set` 需要指定一个游戏，如 `survey range --vary ..`
argument-table-as-picture = 表不是图片：画图请用 `nimlab plot`
argument-npy-count = 个数只是一个数，不是数组：请不要用 npy 格式
argument-npy-sorted = npy 表每堆占一维，所以不能用 `--sorted`：请加上 `--losing`，或换一种格式
argument-npy-on-terminal = npy 是二进制格式：请用 `-o 文件` 写入文件
argument-png-on-terminal = PNG 不是文本：请写入文件或管道
argument-picture-format = 请指定 .png 或 .svg 文件，或加上 `--format png` 或 `--format svg`
