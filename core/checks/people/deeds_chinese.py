"""Whether a Chinese sentence shows a named person doing or saying something."""

from core.checks.patterns import Pattern
from core.text.words import any_of

_SEEN = any_of("[只忽却但又早遥][见听] 忽[闻报] 却说 且说 [左右前后]有")
_LINK = any_of("这时 此时 突然 忽然 于是 然后 接着 随后 随即 当下 少顷 不料 谁知 可是 但是 而 最后 终于")
_WHEN = any_of(
    """第二天 [次是当翌]日 [这今]天 清晨 [一清]早 早[上晨] [傍当]晚 [是当半深]夜 夜里 晚上 [上中下]午 黄昏 黎明
    天[亮明黑] 时分 [昏明晨晚午夜]时 的时候 [日天月饭]后 [席夜]间"""
)
_WHERE = "(?:^|[，。；])[^，。；的在于]{1,3}[外内边旁处上下]"
_OPENS = Pattern(rf"(?:^|[，。；！？：\"]|{_SEEN}|{_LINK}|{_WHEN}|[Ⓧ我他她][和与跟同]|[部大老副]将|{_WHERE})\s*$")
_LIFE_STORY = Pattern(r"字\w\w，|本姓|自幼|少时|幼时|(?:^|。)后因|早年|[昔往]年|旧日")

_NOT_A_VERB = any_of(
    """[的之们是为被遭所乃系有无字者也等家府部手麾帐旧余妻妾子女父母兄弟侄孙族这那一若倘如虽] 要是 假[如若使]
    [对待于][^，。]{1,4}[有恩]"""
)
_OF_DEATH = any_of(
    r"""[死亡殁卒薨崩逝葬尸墓坟灵魂棺柩丧殒遗躺] [去过离辞弃]世 [遇被]害 被杀 病故 牺牲 [断咽]了?气 气绝 归[天西]
    自[刎尽] 首级 长眠 安息 追[谥封赠] 神[位主] 牌位 忌[日辰] 不在 [走去]了(?:以后|之后|[，。]|$) 走后
    [走去]了\w{0,5}[年月天]"""
)
_OF_A_LIFE = any_of(
    """在[日时世] [尚若]在 再也 永远 生前 临终 曾 尝 已(?!经?[在到来]) 既 昔 平[日生时] 素 常 总是 当年 从前
    最[爱喜] 喜欢 留[下给] 过的 [说讲教]过"""
)
_REMEMBERED = any_of("话 那 这 时候 样子 东西 情[景形] 模样 往事 日子 地方 故事 道理 身影 场景")
_NO_DEED = Pattern(
    rf"[^\w]|$|{_NOT_A_VERB}|[^，。；：]{{0,6}}?(?:{_OF_DEATH}|{_OF_A_LIFE}|[没未不])"
    rf"|[^，。；：]{{0,10}}的{_REMEMBERED}|[^，。；：]{{0,10}}[时后]，"
)
_AT_ONCE = any_of(
    """不[^，。]{1,4}地 不[等待由禁觉顾慌] 忍不住 一[把脚拳口饮边面声笑跃马刀枪箭听见看早手路进抬转拍挥愣惊] 一大早
    也[^，。不没]{1,4}[了着] 手[持提执起挺捧指里] [^，。；：的]{1,6}(?<![世日终前常尝])[曰道]："""
)
_DOES_IT_AT_ONCE = Pattern(_AT_ONCE)
_MOVES = any_of("[举提挺拍纵勒横摇点转抬低起拔挥引率伸拿推端] 只是 [便就]\\w了 \\w{1,3}就\\w了 一齐")
_DOES_IT_NEXT = Pattern(
    rf"(?:[^，。；：的]{{0,6}}[不没未][^，。；：的再]{{1,5}})?，{_MOVES}[^，。]*|[^，。；：的]{{1,8}}不[语答应]"
    r"|、Ⓧ[^，。、]{0,4}[引领率来到走]|[为给替][^，。的而所]{1,6}[了着][^，。]"
)
_APPEARS = Pattern(r"(?:为首|当先|来[人者将]|视之|一看)[^。]{0,10}(?:正是|乃是?|却是|竟是)$")
_SPEAKS_OF_THE_PAST = Pattern(f"{_OF_A_LIFE}|{_OF_DEATH}")


def acts(lead: str, tail: str) -> bool:
    """Chinese verbs have no form of their own, so whatever follows a subject is a deed unless it is known not to be."""
    if _APPEARS.search(lead) and tail.startswith(("，", "。", "也")):
        return not _SPEAKS_OF_THE_PAST.search(tail)
    if not _OPENS.search(lead[-8:]) or _LIFE_STORY.search(lead):
        return False
    if not _NO_DEED.match(tail):
        return True
    deed = _DOES_IT_AT_ONCE.match(tail) or _DOES_IT_NEXT.match(tail)
    return bool(deed and not _SPEAKS_OF_THE_PAST.search(deed[0]))
