"""Chinese patterns by which the voice check tells a narrated deed from a thought."""

from core.text.lazy_pattern import LazyPattern

CHINESE_SENTENCE = LazyPattern(r"[^。！？!?…]+[。！？!?…]*")
CHINESE_UNREAL = LazyPattern(
    "[？！?!]|[吧呢啊吗嗎呀啦嘛][，。…]|怎[么麼]|难道|要是|如果|万一|早知|明天|明日|一定|非得|必须|[应不就真]该|不[能会该]|我[得要会该]"
    "|[刚剛]才|明明|[记記]得|读者|看官|诸位|故事|本书|[上前下]文|[这上下本]一?[章回]|开[头篇]|按下不表"
)
CHINESE_DEED = LazyPattern(
    "我(?!们?的)[^，；]{0,8}?[推拉走跑冲站坐躺蹲跪爬跳转抬低点摇伸拿放接递掏摸抓握捡拾端提背抱扶搬穿脱戴打关锁敲看望盯听笑哭叹"
    "喝吃咬问喊叫回来赶跟沿顺挤踩踏迈翻倒擦洗吹掉扔揣塞停靠愣皱睁闭醒睡等找取划骑收解举拔挥退钻绕上下进出过]"
    "(?:[了着著开開起下到进進出过過上住向回去来來身头在见完好道]|[:：])"
    "|我(?!们?的)[^，；]{1,9}?了[一两兩三四五几幾半]"
)
CHINESE_MIND = LazyPattern(
    "心[里裡中头想道下]|暗[想自道忖]|[想琢盘寻][着磨算思道]|[越这這样樣么麼]想|念头|脑[子海]|想[，：。]"
)
