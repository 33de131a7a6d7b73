"""The Chinese titles and familiar prefixes that go with a surname, as in 李公子 and 小李."""

MALE_TITLES = "公子|先生|少爷|老爷|大哥|大叔|爷|兄|叔|伯|哥"
FEMALE_TITLES = "姑娘|小姐|夫人|太太|女士|大娘|阿姨|婆婆|嫂|姐"
NEUTRAL_TITLES = "将军|大人|老师|师傅|师父|医生|大夫|教授|队长|船长|掌柜|老板|丞相|某"
"""Patterns for the titles that follow a name."""

WIFE_TITLES = ("夫人", "太太")
"""Titles with which a woman bears her husband's surname."""

PREFIXES = "小老阿"

COMMON_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖萧田董潘袁蔡蒋余杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范"
    "汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛段雷黎史陶贺毛郝顾龚邵钱严武戴莫孔汤柳楚慕温"
)
"""The surnames that are safe to take for one wherever they have a prefix or a title."""

NOT_AFTER_SURNAME = "子朝国家兔菜鼠色头路桥林河块山屋房"
"""Characters that make an ordinary word of a prefix and a surname, as in 小白兔."""
