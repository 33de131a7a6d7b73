"""Whether a Chinese sentence shows a named person doing or saying something."""

from core.checks.patterns import Pattern
from core.text.words import any_of

_SEEN = any_of("[只忽却但又早遥][见听] 只听得 忽[闻报] 却说 且说 话说 [左右前后早又]有 [看望瞧撞遇][见到] 发现")
_LINK = any_of(
    """这时候? 此[时刻] 突然 忽然 于是 然后 接着 随后 随即 当下 少顷 须臾 不料 谁知 可是 但是? 而 最后 终于 只有 连
    所以 结果"""
)
_WHEN = any_of(
    """[天日晨晚夜午明昏暮晓更时]间?(?<![昔往旧前]日) 一?大?清?早上? [晚路席]上 夜里 天[亮黑] 时[分候] [之以天月饭]后
    [席夜]间 一会儿? 片刻 半晌 [不良许]久 点[钟半整]?"""
)
_WHERE = "(?:^|[，。；])[^，。；的在于想念葬]{0,3}[外内边旁处上下前后里中口头面侧]"
_OPENS = Pattern(
    rf"(?:^|[，。；！？：\"…—]|{_SEEN}|{_LINK}|{_WHEN}|[Ⓧ我他她][和与跟同、]|^[^，。的]{{2,3}}[与和跟]|[部大老副]将"
    rf"|先锋|{_WHERE})\s*$"
)
_LIFE_STORY = Pattern(r"字\w\w，|本姓|自幼|少时|幼时|(?:^|。)后因|早年|[昔往]年|旧日|昔[日者时]")

_NOT_A_VERB = any_of(
    """[的之们是被遭所乃系有无字者也等家府部手麾帐旧余妻妾子女父母兄弟侄孙族这那一若倘如虽生] 要是 假[如若使]
    [败残][军兵] 为(?:人|[将官政国]|[^，。]{0,8}[所而]) [对待于][^，。]{1,4}[有恩]"""
)
_OF_DEATH = any_of(
    r"""[死亡殁卒薨崩逝葬尸墓坟灵魂棺柩丧殒遗躺] [去过离辞弃]世 [遇被]害 被杀 病故 牺牲 [断咽]了?气 气绝 归[天西]
    自[刎尽] 首级 长眠 安息 追[谥封赠] 神[位主] 牌位 忌[日辰] 不在 [走去]了(?:以后|之后|[，。]|$) [走去]后 走得
    [走去离][开]?了\w{0,5}[年月天] 托梦 显[圣灵] 捐躯 殉 [泉地]下"""
)
_OF_A_LIFE = any_of(
    """在[日时世] [尚若还]在(?=[，。]) 再也 永远 生前 临终 曾 尝
    已(?![定毕]|经?(?:[在到来把将]|[^，。死亡]{1,3}[上下出进起过][^，。]?[来去])) 既 昔 平[日生时] 素 (?<![照非如异])常
    总[是爱说] 当年 从前 最[爱喜] 喜欢 留[下给] 过的 [说讲教]过 一[生世辈] 活着 [信书记][里中上][^，。]{0,2}[写说] 用过
    以前"""
)
_REMEMBERED = any_of("话 那 这 时候 样子 东西 情[景形] 模样 往事 日子 地方 故事 道理 身影 场景")
_NO_DEED = Pattern(
    rf"[^\w]|$|{_NOT_A_VERB}|[^，。；：]{{0,6}}?(?:{_OF_DEATH}|{_OF_A_LIFE}|[没未不])"
    rf"|[^，。；：]{{0,10}}的{_REMEMBERED}|[^，。；：]{{0,10}}[时后]，|[^，。；：了着在从把将向往对给用]{{1,4}}"
    r"(?<![地似])的"
)
_AT_ONCE = any_of(
    """[^，。；：的]{1,8}地[^，。方上下里] 不[等待由禁觉顾慌知何] 忍不住 一大?早
    一[把脚拳口饮边面声笑跃马刀枪箭听见看手路进抬转拍挥愣惊言动屁步头下夜个拐瘸] 也[^，。不没]{1,4}[了着来道]
    手[持提执起挺捧指里中握按拿] [^，。；：的]{1,8}(?<![世日终前常尝])[曰道说问答](?=[：，。])
    是(?:第一|最后一?)个[^，。死走] [^，。；：的]{1,6}不[住停已迭开动起下过及] 这才 这时 没好气 无奈 有[些点]"""
)
_DOES_IT_AT_ONCE = Pattern(_AT_ONCE)
_MOVES = any_of(
    """[举提挺拍纵勒横摇点转抬低起拔挥引率伸拿推端把将走站坐跑笑回忙急正又便遂乃即径只] 一[齐把边] 默默 继续
    [^，。]{0,3}[就便]\\w了 \\w[了着]"""
)
_DOES_IT_NEXT = Pattern(
    rf"(?:[^，。；：的]{{0,6}}[不没未][^，。；：的再]{{1,6}}|[^，。；：的]{{1,4}}[时后])?，{_MOVES}[^，。]*"
    r"|[^，。；：的]{0,8}(?:不[语答应]|不作声|没有?(?:说话|回答|吭声|抬头))|、Ⓧ[^，。、]{0,4}[引领率来到走]"
)
_APPEARS = Pattern(
    r"(?:(?:为首|当先|来[人者将]|视之|一看|[而飞杀闪转走]出|[而前]来)[^。]{0,10}(?:正是|乃是?|却是|竟是|原来是)"
    r"|(?:[开敲应]门|说话|进来|来|[领带]头|赶车|回答)的[人]?[正却]?是|[转闪走跳冲杀撞钻][出进来][一员个人大将]*"
    r"|[站坐]着|[左右前后]有)$"
)
_IS_SENT = Pattern(
    r"(?:[命令遣使唤召派差请叫让])Ⓢ(?:[引领率带][^，。]{0,5}[兵军人骑]|为先锋|[入进出去来上前往][^，。的]|守|断后)"
)
_OWN_BODY = Pattern(
    r"的(?:声音[^，。]{0,6}(?:传来|传了|响起)|脸[^，。]{0,4}[红沉]了|眉头[^，。]{0,2}皱|手[^，。]{0,3}[抖伸停])"
)
_SPEAKS_OF_THE_PAST = Pattern(f"{_OF_A_LIFE}|{_OF_DEATH}|耳[边畔]")


def acts(lead: str, tail: str) -> bool:
    """Chinese verbs have no form of their own, so whatever follows a subject is a deed unless it is known not to be."""
    if _LIFE_STORY.search(lead):
        return False
    if (_APPEARS.search(lead) and tail.startswith(("，", "。", "也", "！"))) or _IS_SENT.match(f"{lead[-1:]}Ⓢ{tail}"):
        return not _SPEAKS_OF_THE_PAST.search(lead + tail)
    if not _OPENS.search(lead[-8:]):
        return False
    if not _NO_DEED.match(tail):
        return True
    deed = _DOES_IT_AT_ONCE.match(tail) or _DOES_IT_NEXT.match(tail) or _OWN_BODY.match(tail)
    return bool(deed and not _SPEAKS_OF_THE_PAST.search(deed[0]))
