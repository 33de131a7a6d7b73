"""How Chinese prose tells that someone has died.

A sentence names its subject once, and then runs on through clauses that have none. So a death is Ⓢ's if Ⓢ opens a
clause or is struck in one, and nothing between there and the death brings in anyone else.
"""

import re

from core.knowledge.phrasings.language import Phrasing, stated
from core.text.words import any_of

_ENDS = "(?=[，。；！…—]|$|[了于在后]|的(?:时候|那)|以后|之后)"
_DIES = any_of(
    f"""(?<![笑累气吓急饿渴困烦想羞美疼痛热冷忙乐愁憋恨爱昏吵闷])死(?:了(?![心这那一])|去(?!活来|的)|[在于掉亡]|(?=[。；]))
    [去过离逝辞谢弃下]世{_ENDS} 身[亡死故殁](?!战) 病[逝故死卒殁亡] [阵溺败夭]亡 夭折 [饿累气]死在 活活[饿累气吓]死
    [战淹溺冻吊猝惨摔烧老屈冤横]死(?![了]?[心的]) 而[死亡卒逝殁终绝薨](?![者战]) 丧[命生身] [殒毙]命 命[丧殒绝终]
    命归[黄九阴西] 魂归 牺牲[了的]?(?=[，。在于]|$) [皆俱遂]死之 遇[害难] [被遭]害{_ENDS} 罹难 捐躯 就义 [断咽绝]了?气
    气绝 气断 咽下了?最后一口气 自[尽刎缢戕杀裁焚](?![未不]) 停止了(?:呼吸|心跳) 没有?了(?:气息|呼吸|心跳|气(?=[，。]))
    长[逝眠] 与世长辞 撒手(?:人寰|西去|而去|走了|去了) 一命(?:呜呼|归[西阴天]) 呜呼哀哉 殉[国职难城情节] 亡故 故去
    仙[逝去] 驾鹤 作古 暴[毙卒亡] 倒毙 圆寂 坐化 驾崩 晏驾 (?:丢|送|没)了性?命 (?:离开|告别)了?(?:人世|人间|这个世界)
    不在人世 寿终 归[西天]{_ENDS} 伏[诛法] 授首 (?<![小兵士军步走狱骑残])[卒殁薨]{_ENDS}
    死[^，。死]{{1,2}}[中下](?=[，。]) 没于[阵王乱军] 逝(?:去|于) 永远地?(?:闭上了|合上了|离开了|睡|走了|停止)
    没有?能?活着[出回]来 没气了 [就便]没了(?=。) 尸骨无存 (?:献出|付出|失去|结束)了[^，。]{{0,6}}生命
    (?:断送|丢掉)了性命 命赴黄泉 见了阎王 含笑九泉 香消玉殒 物故 捐馆 自沉 投缳 就戮 寻了短见 死不瞑目
    成了一具[^，。]{{0,3}}尸 去了另一个世界 没再醒[来过] 尸[首体身][^，。]{{0,6}}(?:找到|浮|捞) [竟遂]不起(?=。)
    粉身碎骨(?=。) 再也?没有?能?(?:醒|睁开|站?起来(?=。)|浮?上来(?=。)) (?:心跳|心脏|呼吸)停止
    (?:没有?|未)能?[熬挺撑活]过(?:那|这|当|冬|年) (?:没有?|未)能?抢?救[过回活] 不治(?=[，。]) (?:斩首|枭首)示众 身首异处
    [头首]级?已?落地 [享终卒亡]年[一二三四五六七八九十\\d] 走完了[^，。]{{0,6}}一生 走得很?(?:安详|平静|突然) 下葬
    入[土殓] 出殡"""
)
_KILLS = any_of(
    """杀[死害掉] [刺打毒砍射勒害处砸烧捅绞缢咬撞压炸戳劈搠踩踏淹闷掐赐吊剁扎斩鸩轧碾逼溺]死 [斩枪射刺毒诛绞缢鸩]杀
    [击枪杖]毙 斩首 枭首 处[决斩] 腰斩 正法 [斩砍挥劈剁][为作成做](?:两[段截半]|肉[泥酱])"""
)
_CUTS_DOWN = "[斩刺砍劈搠挑]"
_BEHEADS = "[砍割斩枭取][下了]+其?(?:首级|头颅|脑袋|人?头)"
_IS_SLAIN = any_of(
    f"""{_KILLS} 所[杀害斩] [杀斩]了 [杀斩诛](?=[。，]) {_CUTS_DOWN}[于落]?马下 {_BEHEADS} 夺[去走]了?[生性]命
    结果了 要了命 [安埋]?葬[于在] 埋在"""
)
_EXECUTES = "[斩杀诛](?:之|讫|首|了)"
_OF_THE_DEAD = "柩|尸[体首身骨骸]|遗[体骸像]|灵[柩堂位]|棺[木材椁]|骨灰|葬礼|丧[事礼]|追悼会|[坟墓][前头上]"

CUES = any_of(
    """[死亡卒殁薨逝殒毙丧殉杀斩诛葬尸柩棺刎缢戕枭埋殓殡坟墓] [去过离辞谢弃人下]世 [病身]故 故去 [遇所被遭]害 [遇罹]难
    [断咽绝了口]气 气[绝断息] [性生一了]命 命[绝终归] 长[辞眠] 牺牲 捐躯 就义 自[尽裁焚] 呼吸 心[跳脏] 撒手 呜呼 圆寂
    驾[崩鹤] 人间 世界 [寿而]终 而绝 归[西天] 永远 再也?没 [熬挺撑活]过 救[过回活] 不治 首级 [身授]首 头颅 脑袋 人头
    落地 马下 两[段截半] 肉[泥酱] 处决 [正伏]法 遗[体骸像] 骨灰 灵[堂位] 追悼 [享终]年 一生 走得 入土 夭折 魂归 仙去
    作古 坐化 晏驾 没于 结果了 活着 没[气了] 碎骨 [带夺]走 [便就是地经][去走]了 后事 举哀 守灵 [戴挂]孝 吊[唁祭] 不起
    黄泉 九泉 阎王 物故 捐馆 自沉 投缳 就戮 短见 再醒"""
)
"""A pattern. Every phrasing here has one of these."""

_PEOPLE = any_of(
    """[Ⓧ他她它者众贼敌妻母父兄弟姐妹爹娘爷奶孩婴狗猫狼虎猪牛羊鸡鸟鱼蛇兔鹿花草] [其余][人余众将] [儿女侄幼长次]子 女儿
    家[属眷小] 老小 [魏蜀吴汉敌败残][兵军] (?<![连一做为])人(?![事世间头生已就便])
    (?<![落下上坠带拍纵回跃于骑出勒策飞骤鞍])马(?![上下背前失]) 坐下马 [士小]卒 [部副裨敌众诸二一来]将 军士 士兵
    [伏追救守]兵 百姓 朋友 丈夫 老伴 对方 左右(?![冲]) 部下 大半 无数 树(?![上下林])"""
)
_GOES_WITH_THEM = rf"[与和跟同随引领率带替给为被遭][^，]{{0,6}}?{_PEOPLE}|左右冲突|寡不敌众|[迎抵拒御破杀]敌"
_SUPPOSES = any_of(
    """[若倘诈佯](?![干无，]) 如[果若其不] 恐 [生只]怕 (?<!睡)梦 假[装死如意] 装[作死] 戏里 [戏舞]台 想[着起到] 疑
    传[言闻说] 听说 报[说称知] [说曰道称问]： 以为 仿佛 好像"""
)
"""These reach to the end of the sentence, and those below to the end of their clause."""
_INTENDS = any_of(
    """[欲誓愿宁][^，] 必 [想就快将]要 [快想该当会能可敢免半要怕找寻等送]死 [几似]乎 几为 险些 差[点一] 准备 打算
    [恨巴]不得 不[肯愿怕惧]死 一[样般] 得[^，]{0,3}死 决定 企图 试图 威胁"""
)
_DENIES = "(?:[没未]|不(?![数到治幸久屈支慎食料止起住])|没有|不曾|不会|不能|不想|并非|岂|何)[^，就便即已而]{0,2}$"
_STRIKES = (
    "(?<![厮冲拼被])[杀](?![出入进来到奔开])|[斩砍刺射劈搠捅]|打得|[遇逢](?![害难])|(?<![抢急医为])救(?![治护])"
    "|开[了]?一?枪|下[了]?毒"
)
_SUFFERS = "[被为遭](?![了何首])|身中|中了?[^，]{0,2}[箭枪刀弹毒]|自[刺射斩]"
_SENDS = "[令命使遣叫请劝教派唤]"
_AVERTED = (
    "夺[下过去]?[剑刀，。]|救[下回起活醒了之]|止之|拦[住下]|抱住|[复方]苏|苏醒|醒了过来|未[遂成]|幸[而亏得好]|又活"
)
_ORDERS = "[令命叱唤喝教叫欲要]"
_DONE = "讫|首级|献[首头]|悬[首头]|号令|示众"
_BY_THE_WAY = any_of(
    """已[经然]? 早已? 以[疾病] [与连同和][^，。]{1,5}[俱皆同都] 终[于究]? 最[终后] 到底 还是 当[场即下夜晚天日] 登时
    须臾 立[时刻即] 顿时 随[即后] 旋即? 不久 不幸 突然 忽然? 竟然? 便 就(?:这样|此)? [也遂乃即亦却又皆都俱才是后被] 于是
    很快 从此 [是同次那这半][夜日年岁天][春夏秋冬]?天? [次翌]日 第二天
    [一二两三四五六七八九十数几半旬]+个?[日天月年]之?[后内]? \\w{2,4}地 [安猝溘骤黯凄惨坦悄]然 含[恨笑冤] 壮烈 英勇 光荣
    活活 因[^，。Ⓧ]{1,8}? [在于][^，。Ⓧ]{1,12}? 一起 结果 人(?=[已就便]) [^，。Ⓧ]{1,6}[里时前后中上] 连人带马"""
)
_MANNER = any_of(
    """被人?发现 [和与同跟][^，]{1,8}[都皆俱] [呕吐流咳]血 口吐 七窍 伤 重伤 病 一病 染 [医抢]救? 不[治幸慎小屈食]
    [大惨]叫 大哭 翻身 倒 落 [坠跌撞触摔掉滚溺] 卧 [拔引伏横][剑刀] 自 [投跳] 悬梁 上吊 [服饮吞仰喝] 绝食 毒发
    身[中受负被] 中 气 [忧郁悲惊痛] 含 力[战竭尽] 失[血足] 血 [金箭旧]?疮 [箭旧]伤 言[讫毕罢] 无疾 骂 难产 心[脏力]
    得了? 患 突发 头一歪 两[眼腿]一 慢慢 闭上"""
)
_LEADS_TO_IT = (
    rf"{_BY_THE_WAY}{{0,4}}(?:{_MANNER}.*|(?:没|不等|未及|不[到出上数]|刚|还没|过了|[熬拖挨延]).*)?|[^，]{{2,8}}[就便]"
    "|[开天明日夜晚晨午更时刻年月旬春夏秋冬初末次当是翌后至及于在不久数几半一二三四五六七八九十未已竟遂乃便即亦终果早身全举家战病伤瘐枉]+"
)
"""What may stand before the death in its own clause. Anything else may be the name of whoever dies."""
_IS_A_BLOW = "一[刀枪剑箭戟斧棒矛]|乱"
_LEARNS = "[见闻知视看听报言摸]"
_A_DEATH = rf"{_DIES}|(?P<passive>[被为遭让给][^，]{{0,12}}?{_IS_SLAIN}(?=[，。；！]|$|[了于在]))"
_FINISHED_OFF = (
    rf"[^，。欲不未]{{0,5}}?(?:{_EXECUTES}|{_KILLS}了?|{_CUTS_DOWN}于马下|{_BEHEADS}|结果了性命)(?=[，。；！]|$|[于在])"
)
_IN_THEIR_HANDS = "被|就擒|不[肯屈]?[降屈从]|骂"
_RANK = "[部大老副名上主小猛偏家牙]"
_OPENS_A_CLAUSE = (
    '(?:(?<![^，。；：！"时后天年夜晚日早久午晨是但而来见前里中守弟哥姐妹子儿亲爷叔人老月春夏秋冬末初际上间的])'
    f"|(?<={_RANK}将)|(?<=可怜)|(?<=不料)|(?<=谁知)|(?<=最终)|(?<=结果)|(?<=[就这]样)|(?<=Ⓧ[与和、])"
    "|(?<=发现)|(?<=宣布)|(?<=证实)|(?<=确认))"
)
_IS_HIT = "(?:[正射刺砍击打劈]中|[打刺射贯]穿|[撞砸压砍刺射搠][倒翻上中]|[缢绞鸩])了?"
_NOT_THEIRS = "(?![的之所家部妻]|手下|老小|[败残]?[军兵])"
_OBJECT = f"(?:把|(?<!{_RANK})将)Ⓢ{_NOT_THEIRS}"
_BAD_NEWS = "闻[^，]{1,6}[死亡丧讯耗]，"
_RAGES = "[^，]{1,3}大?怒，"
_REACH = 70


def _ends_in_death(match: re.Match[str]) -> bool:
    """Whether the clauses that follow Ⓢ come to a death before they turn to anyone else."""
    rest = match.string[match.end() : match.end() + _REACH].partition('"')[0]
    clauses = re.findall("[^，。；！？]*[，。；！？]?", re.sub("(，[^，]{0,5}?)[他她Ⓢ](?![们的])", r"\1", rest))
    seized = learns = False
    for place, clause in enumerate(clauses):
        averted = re.search(_AVERTED, "".join(clauses[place + 1 :]))
        if re.fullmatch(_BAD_NEWS, clause):
            continue
        if seized and re.match(_FINISHED_OFF, clause):
            return not (averted or re.search(f"{_SUPPOSES}|{_INTENDS}", clause))
        if death := re.search(_A_DEATH, clause):
            return not (averted or (learns and _is_what_they_learn(death))) and _befalls_them(
                death, beside_the_name=place == 0
            )
        if re.search(_SUPPOSES, clause) or not (_is_theirs(clause) or (seized and re.fullmatch(_RAGES, clause))):
            return False
        seized = seized or bool(re.search(_IN_THEIR_HANDS, clause))
        learns = learns or bool(re.search(_LEARNS, clause))
    return False


def _is_what_they_learn(death: re.Match[str]) -> bool:
    """After they have looked or heard, a death that is told with no cause is the one that they find."""
    if death.lastgroup == "passive":
        return not re.search(_IS_A_BLOW, death[0])
    return bool(re.match("(?:早?已经?|还是)?(?:死了|没有?了|[断咽]了?气)", death.string))


def _befalls_them(death: re.Match[str], *, beside_the_name: bool) -> bool:
    lead = death.string[: death.start()]
    if re.search(f"{_SUPPOSES}|{_INTENDS}", lead + death[0]) or re.search(_DENIES, lead) or _is_of_many(death):
        return False
    has_no_subject = beside_the_name or death[0].startswith(("而", "身亡", "毙命", "丧命"))
    fits = re.fullmatch(_LEADS_TO_IT, lead) or (
        has_no_subject and not re.search(f"{_LEARNS}|{_SENDS}|[的说把将]", lead)
    )
    return bool(fits) and _is_theirs(lead)


def _is_of_many(death: re.Match[str]) -> bool:
    return "者" in death.string or bool(re.match("的有|[两几三四五六七八九十]+[个人名]", death.string[death.end() :]))


def _is_theirs(clause: str) -> bool:
    """Whether a clause, or the start of one, leaves its subject as the one who may die."""
    if suffers := re.search(_SUFFERS, clause):
        return not re.search(_PEOPLE, clause[: suffers.start()])
    return not re.search(f"^{_SENDS}|{_STRIKES}", clause) and not re.search(
        _PEOPLE, re.sub(_GOES_WITH_THEM, "", clause)
    )


def _is_carried_out(around: str) -> bool:
    """An order to execute is often taken back, so it needs a sign that it was obeyed."""
    return bool(re.search(_DONE, around) or not re.search(_ORDERS, around))


def _is_mourned(around: str) -> bool:
    return bool(re.search("[去走]了.*(?:[痛大]哭|哭声|[丧葬]|遗[言嘱])|弥留|病危|抢救无效|回天", around))


# What follows Ⓢ is no part of the match, so that the 不 of 抵挡不住 is not taken to deny the death.
CHINESE_DEATHS: list[Phrasing] = [
    Phrasing(rf"{_OPENS_A_CLAUSE}Ⓢ{_NOT_THEIRS}", value="dead", holds=_ends_in_death),
    Phrasing(
        rf"(?:擒住|擒获|生擒|捉住|拿住)了?Ⓢ，[遂即乃]?{_EXECUTES}|(?:饥荒|荒年|断粮)[^。Ⓧ]{{0,8}}Ⓢ[^，。的]{{0,3}}饿死",
        value="dead",
    ),
    Phrasing(rf"{_IS_HIT}Ⓢ[^，。Ⓧ]{{0,4}}(?=，)", value="dead", holds=_ends_in_death),
    Phrasing(rf"{_OBJECT}[^，。]{{0,6}}[捞抬送背拖挖卷冲][^，。]{{0,6}}(?=，)", value="dead", holds=_ends_in_death),
    Phrasing(
        rf"(?:{_OBJECT}[^，。]{{0,2}}[推押牵绑拖]|[推押牵拥]出?Ⓢ)[^，。Ⓧ]{{0,5}}(?:，一刀)?{_EXECUTES}",
        value="dead",
        beside=_is_carried_out,
    ),
    Phrasing('Ⓢ(?![的之])[^Ⓧ。"]{0,30}(?:[便就]|还是|地|已经)[去走]了(?=[，。])', value="dead", beside=_is_mourned),
    *stated(
        "[给为替]Ⓢ(?:办了?[丧后]事|举[行办]了?葬礼|举哀|发丧|送葬|守灵|[戴挂]孝|收尸|上坟)|吊[唁祭]Ⓢ",
        rf"(?:{_KILLS}了?|[杀斩诛]了|结果了|(?:安|埋|厚|下)葬了?|掩埋了?)Ⓢ(?=[，。；！于]|$|之?后|的?(?:那|时候))",
        rf"{_OBJECT}<字>(?:{_KILLS}|[杀斩]了|{_CUTS_DOWN}[于落]?马下|[安埋厚]葬|[葬埋](?:[于在]|了)|火化)",
        rf"{_CUTS_DOWN}Ⓢ于马下|(?<![命令叱教请来去欲要])[斩杀诛葬]Ⓢ于|[挥斩砍]Ⓢ为两段"
        r"|(?:[拔挥一][刀剑]|[遂乃竟立])[斩杀诛]Ⓢ(?=[。，])",
        r"(?:结果|取|要|夺去|夺走|带走|断送|害)了Ⓢ的?(?:性命|生命|命|首级)|[砍割斩枭][下了]+Ⓢ的?(?:首级|头|脑袋|人头)",
        rf"Ⓢ(?:[的之]?(?:{_OF_THE_DEAD})|死后|既[死殁亡]|死的?(?:时候|那[天年])|[的之]死(?![活期穴敌对党士罪讯]))",
        r"Ⓢ的生命[^，。没未不]{0,4}(?:尽头|结束了|停止|定格)",
        r"Ⓢ的(?:心脏|心跳|呼吸)[^，。没未不]{0,6}停[止了](?![一半片])|(?:[疫病癌水]|死神|车祸)[^，。]{0,4}[带夺]走了Ⓢ"
        r"(?![的之])|[献提悬]着?Ⓢ的?(?:首级|人头)|Ⓢ是[^，。Ⓧ]{1,10}(?:死|去世|没)的",
        value="dead",
    ),
]
