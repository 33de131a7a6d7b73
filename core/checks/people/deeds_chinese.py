"""Whether a Chinese sentence shows a named person doing or saying something."""

from core.checks.patterns import Pattern

_OPENS = Pattern(
    r"(?:^|[，。；！？：\"]|[只忽却但][见听]|却说|这时|此时|突然|忽然|于是|然后|接着|随后|第二天|[次是当]日|清晨"
    r"|[一清]早|早[上晨]|"
    r"[傍当]晚|[是当半]夜|夜里|晚上|[Ⓧ我他她][和与跟同])\s*$"
)
_NO_DEED = Pattern(
    r"[^\w]|$|[的之们是为被遭所乃系有无字者也等家府部手麾帐旧余妻妾子女父母兄弟侄孙族这那一]"
    r"|[^，。；：]{0,6}?(?:[死亡殁卒薨崩逝葬尸墓坟灵魂棺柩丧]|去世|过世|离世|遇害|被害|被杀|病故|牺牲|断了?气|咽了?气|"
    r"不在|在[日时世]|[尚若]在|再也|永远|生前|临终|曾|已|既|昔|平[日生时]|素|常|总是|当年|从前|[没未不]|躺|长眠|安息|"
    r"最[爱喜]|喜欢|归天|归西|气绝|辞世|弃世|殒|自刎|自尽|留下|留给|遗|首级|[走去]了(?:以后|之后|[，。]|$)|走后|过的|[说讲教]过)"
    r"|[^，。；：]{0,10}的(?:话|那|这|时候|样子|东西)|[^，。；：]{0,10}[时后]，"
)
_DOES_IT_AT_ONCE = Pattern(
    r"不[^，。]{1,4}地|一(?:把|脚|拳|口|饮|边|面|声|笑|跃|马|刀|枪|听|见|看)|也[^，。不没]{1,4}[了着]"
)


def acts(lead: str, tail: str) -> bool:
    """Chinese verbs have no form of their own, so whatever follows a subject is a deed unless it is known not to be."""
    return bool(_OPENS.search(lead[-8:]) and (not _NO_DEED.match(tail) or _DOES_IT_AT_ONCE.match(tail)))
