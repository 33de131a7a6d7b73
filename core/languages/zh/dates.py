"""The ways that a Chinese date is written with its weekday."""

from core.text.lazy_pattern import LazyPattern

CHINESE_WEEKDAYS = "一二三四五六日"
_ARABIC, _HAN = "[0-9０-９]", "[〇零○一二三四五六七八九十]"
_CHINESE_DATE = (
    rf"(?<!{_ARABIC})(?P<year>{_ARABIC}{{4}}|{_HAN}{{4}}) ?年 ?(?P<month>{_ARABIC}{{1,2}}|{_HAN}{{1,2}}) ?月 ?"
    rf"(?P<day>{_ARABIC}{{1,2}}|{_HAN}{{1,3}}) ?[日号號]"
)
CHINESE_WEEKDAY = rf"(?:星期|礼拜|禮拜|[周週])(?P<weekday>[{CHINESE_WEEKDAYS}天])"
CHINESE_DATES = [
    # 周一鸣 is a name, and 星期二的会议 is on another day.
    LazyPattern(
        rf"{_CHINESE_DATE}[，,、（( 　]*(?:[这那這]一?天)?[，,]?(?:正?是一?[个個]?)?{CHINESE_WEEKDAY}"
        r"(?=\W|$|的?(?:[上中下]午|[清凌早]晨|早上|[傍夜]晚|晚上|深夜))"
    ),
    LazyPattern(rf"{CHINESE_WEEKDAY}[，,、 　]*{_CHINESE_DATE}(?=\W|$)"),
]
OTHER_ERA = LazyPattern(r"(?:(?<![公阳陽西新])[历曆歷]|纪元|紀元|(?<![公西])元|元前)的? ?$")
HAS_A_YEAR = LazyPattern(rf"{_ARABIC}{{4}}|{_HAN}{{4}} ?年")
