"""Chinese phrases that language models reach for far more often than writers do."""

UNMISTAKABLE = (
    r"一丝(?:不易|难以)察觉的",
    r"命运的齿轮",
)
COMMON = (
    r"嘴角(?:微微)?(?:勾起|扬起|上扬)",
    r"眼[中底里]闪过一[丝抹]",
    r"空气(?:仿佛|似乎)(?:都)?凝固",
    r"时间(?:仿佛|似乎)(?:在这一刻)?(?:静止|停止|凝固)",
    r"心中涌起一[股阵]",
    r"深吸了?一口气",
    r"不容置疑的",
    r"一切，?才刚刚开始",
)
