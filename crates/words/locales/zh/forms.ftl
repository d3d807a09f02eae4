forms-too-large = 标准型中“上”的个数、副本数或选项数多得无法计数
forms-text-too-long = 写出这个标准型需要超过 { $limit } 个字符。它的均值是 { $mean }，温度是 { $temperature }
