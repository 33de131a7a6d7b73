"""How Chinese prose tells that someone has died.

A sentence names its subject once, and then runs on through clauses that have none. So a death is Ⓢ's if Ⓢ opens a
clause, nothing after it brings in anyone else, and the clause with the death has no subject of its own.
"""

from core.knowledge.phrasings.language import Phrasing, stated
from core.text.words import any_of

CUES = any_of(
    """[死亡卒殁薨逝殒毙丧殉杀斩诛葬尸柩棺刎缢戕] [去过离辞谢弃人]世 [病身]故 故去 [遇所]害 [遇罹]难 [断咽绝了口]气
    气绝 [性生一]命 命绝 长辞 牺牲 捐躯 就义 自尽 呼吸 心[跳脏] 撒手 呜呼 圆寂 驾崩 人间 世界 [寿而]终 归[西天] 永远
    再也?没 [熬挺撑]过 首级 [枭身]首 头颅 马下 两[段截半] 肉[泥酱] 处决 遗体 骨灰"""
)
"""A pattern. Every phrasing here has one of these."""

_IN_CLAUSE = '[^，。；：！？Ⓢ"]'
_ENDS = "(?=[，。；！…—]|$|[了于在])"
_DIES = any_of(
    f"""死了(?![心这那一]) 死去(?!活来) 死[在于] 死掉 死亡 [去过离逝辞谢弃]世 身[亡死故殁] 病[逝故死卒殁亡] [阵溺]亡
    饿死在 [战淹溺冻吊猝惨摔烧老]死(?![了]?[心的]) 丧[命生] [殒毙]命 命[丧殒绝] 牺牲了?(?=[，。在于]|$) 遇[害难]
    罹难 捐躯 就义 [断咽绝]了?气 气绝 咽下了?最后一口气 自[尽刎缢戕杀](?![未不]) 停止了(?:呼吸|心跳)
    没了(?:气息|呼吸) 溘然长逝 与世长辞 撒手(?:人寰|西去|而去) 一命(?:呜呼|归西) 呜呼哀哉 殉[国职难城情] 亡故 故去
    暴[毙卒亡] 倒毙 圆寂 驾崩 (?:丢|送)了性命 离开了?(?:人世|人间|这个世界) 寿终 归[西天]{_ENDS} 伏诛 死(?=[。；])
    (?<![小兵士军步走狱骑残])[卒殁薨]{_ENDS} 逝(?:去|于) 永远地?(?:闭上了|合上了|离开了|睡)
    再也?没有?能?(?:醒|睁开|站?起来(?=。)) (?:心跳|心脏|呼吸)停止 (?:没有?|未)能?[熬挺撑]过(?:那|这|当|冬)
    (?:斩首|枭首)示众 身首异处"""
)
_BY_THE_WAY = any_of(
    """已[经然]? 早已 以[疾病] [与连][^，。]{1,4}[俱皆同都] 终[于究]? 最[终后] 到底 还是 当[场即下夜晚天日] 登时
    立[时刻即] 顿时 随[即后] 旋即? 不久 不幸 突然 忽然? 竟然? 便 就(?:这样|此)? 也 遂 乃 即 亦 却 于是 很快
    [是同次][夜日年岁][春夏秋冬]? [次翌]日 第二天 [一二两三四五六七八九十数几半旬]+个?[日天月年]之?[后内]?
    \\w{2,4}地 [安猝溘骤黯凄惨坦]然 悄然 含[恨笑冤] 壮烈 英勇 活活 因[^，。Ⓧ]{1,6}? [在于][^，。Ⓧ]{1,10}?
    [^，。Ⓧ]{1,3}[里时前]"""
)
_MANNER = any_of(
    """[呕吐流咳]血 口吐 七窍 伤[重势口] 重伤 病 一病 染 医治 抢救 不治 [大惨]叫 翻身 倒 落[马水] 坠 跌 撞 触
    [拔引伏横][剑刀] 自 [投跳][江河井崖水湖海火楼] 悬梁 上吊 服[毒药] [饮吞仰][鸩毒药金] 绝食 毒发 身[中受负被]
    中[箭枪毒弹] 气 忧 郁 含 饮恨 力[战竭尽] 失[血足] 血[尽流] 疮 箭[疮伤] 言[讫毕罢] 无疾 不[屈食] 骂 难产 心[脏力]"""
)
"""How a clause opens when it tells the way in which its subject dies."""
_KILLS = any_of(
    """杀[死害掉] [刺打毒砍射勒害处砸烧捅绞缢咬撞压炸戳劈搠踩踏淹闷掐赐吊剁扎斩鸩]死 [斩枪射刺毒诛绞缢鸩]杀 [击枪]毙
    斩首 处[决斩] 腰斩 [斩砍挥劈剁][为作成](?:两[段截半]|肉[泥酱])"""
)
_CUTS_DOWN = "[斩刺砍劈搠]"
_IS_SLAIN = any_of(
    f"""{_KILLS} 所[杀害斩] [杀斩]了 [杀斩诛](?=[。，]) {_CUTS_DOWN}[于落]马下 [砍割斩][下了]+(?:首级|头颅|脑袋|头)
    夺去了?[生性]命"""
)

_SOMEONE_ELSE = "Ⓧ他她它其之者众贼敌卒妻母父儿女兄弟将余各皆俱尽那这一"
_UNSURE = "若如欲恐怕梦诈佯假装誓愿宁必要想乎险差疑传闻听报说曰道问见看知令使遣叫请劝"
_STRIKES = "杀斩砍刺射打劈追攻击"
"""A clause with one of these characters may change the subject, or make the death a threat or a rumour."""
_SUFFERS = rf"[^，。；：！？ⓈⓍ\"{_UNSURE}]{{0,6}}?[被为遭](?![了何首])(?:(?![{_UNSURE}]){_IN_CLAUSE}){{1,14}}"
_BRINGS_IN_NOBODY = any_of(
    """寡不敌众 马失前蹄 兵败 马[上背] [不抵迎]敌 睡梦 之[间后中际下] (?<=[十百])余
    与[^，。]{1,4}(?=交|[大力激]?战|厮杀) 厮杀 [大惨]叫 一(?=[病声头歪口个夜日阵软黑]) [那这](?=[年天个一场])
    [他她](?<=，.)"""
)
"""Set phrases that have one of those characters in them."""
_KEEPS_THE_SUBJECT = (
    rf"(?:(?![{_SOMEONE_ELSE}{_UNSURE}{_STRIKES}的]|(?<![落下上坠带拍纵回跃])马"
    rf"|(?<![连一])人|(?<![引领率带])[兵军](?!中)){_IN_CLAUSE}"
    rf"|{_BRINGS_IN_NOBODY}){{1,14}}"
)
_SEES = rf"(?:[见闻知]|自知){_IN_CLAUSE}{{2,8}}(?=，(?:遂|乃|便|于是|竟|{_MANNER}))"
_BEFALLS = r"(?:一声\w{1,3}响|[乱流冷暗][箭矢石弹]\w{2,3})"
_EARLIER_CLAUSES = rf"(?>(?:{_SUFFERS}|{_KEEPS_THE_SUBJECT}|{_SEES}|{_BEFALLS})?，){{0,5}}"
_LAST_CLAUSE = (
    rf"(?:(?<=，)[他她])?{_BY_THE_WAY}{{0,3}}(?:{_DIES}"
    rf"|{_MANNER}(?:(?![Ⓧ{_UNSURE}未没快将半]){_IN_CLAUSE}){{0,8}}?(?:而[死亡卒逝殁终]|{_DIES})"
    rf"|[^，。；的马{_SOMEONE_ELSE}{_UNSURE}]{{0,6}}(?:而[死亡卒逝殁终](?![者战])|身亡|毙命|丧命)"
    rf"|(?:没|不等|未及|不[到出上]|刚|还没|过了)(?:(?![{_SOMEONE_ELSE}]){_IN_CLAUSE}){{1,8}}[就便]{_DIES}"
    rf"|(?:(?<=[降屈从擒获]，)|(?<=不绝口，))[^，。欲不未]{{0,3}}(?:大?怒，)?[遂乃即便]?[杀斩]之"
    rf"|被{_IN_CLAUSE}{{2,10}}，(?:只|复)?一[刀枪剑箭戟斧棒]{_IS_SLAIN}(?=[，。；！]|$)"
    rf"|[被为遭](?:(?![{_UNSURE}未没]){_IN_CLAUSE}){{0,12}}?{_IS_SLAIN}(?=[，。；！]|$|[了于在]))"
)
_AVERTED = any_of(
    "夺[下过去][剑刀，。] 夺[剑刀] 救[下回起活醒了] 止之 拦[住下] 抱住 [复方]苏 苏醒 未[遂成] 幸[而亏得好]"
)
_RANK = "[部大老副名上主小猛偏家牙]"
_OPENS_A_CLAUSE = (
    '(?:(?<![^，。；：！"时后天年夜晚日早久午晨是但而来见前里中守弟哥姐妹子儿亲爷叔人老])'
    f"|(?<={_RANK}将)|(?<=可怜)|(?<=不料)|(?<=谁知))"
)
_OBJECT = f"(?:把|(?<!{_RANK})将)Ⓢ(?![的之])"
_NOT_ORDERED = r"(?<![命令叱教请来去欲要])"

# What follows Ⓢ is only looked ahead at, so that the 不 of 抵挡不住 is not taken to deny the death.
CHINESE_DEATHS: list[Phrasing] = stated(
    rf"{_OPENS_A_CLAUSE}Ⓢ(?![的之])(?={_EARLIER_CLAUSES}{_LAST_CLAUSE}(?![^。]*{_AVERTED}))",
    rf"(?:{_KILLS}了?|[杀斩诛]了|(?:安|埋|厚)葬了)Ⓢ(?=[，。；！于]|$|之?后)",
    rf"{_OBJECT}<字>(?:{_KILLS}|[杀斩]了|{_CUTS_DOWN}[于落]马下|[安埋]葬|葬[于在])",
    rf"{_CUTS_DOWN}Ⓢ于马下|{_NOT_ORDERED}[斩杀诛]Ⓢ于|[挥斩砍]Ⓢ为两段|[拔挥一][刀剑][斩杀]Ⓢ(?=。)",
    r"(?:结果|取|要|夺去|夺走)了Ⓢ的?(?:性命|生命|命|首级)|[砍割斩]下了?Ⓢ的?(?:首级|头)",
    r"Ⓢ(?:[的之]?(?:尸[体首身]|遗体|灵柩|棺木|骨灰|葬礼)|死后|既死|死的?(?:时候|那[天年]))",
    r"Ⓢ的(?:心脏|心跳|呼吸)[^，。没未不]{0,4}停[止了]",
    value="dead",
)
