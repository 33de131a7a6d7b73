"""The Chinese words in a manuscript's headings, file names and planning notes, as pieces of regular expressions."""

OPENING = "楔子|序章|序幕|引子"
CLOSING = "尾声|尾聲|终章|終章|大结局|番外"
CONTENTS = "目 ?[录錄次]"
FOR_READERS = r"[自代原译譯]?序言?|前言|[后後][记記]|跋|致[谢謝]|献词|附[录錄].{0,20}|关于作者|(?:完本|上架)感言"
APPARATUS = "版[权權](?:信息|声明|页)?|封面|扉页|(?:内容|作者|作品)?[简簡]介|内容提要"
END = r"[(\[【—-]*(?:全[书書文剧]完|全[书書文]终|完|完结|本章完)[)\]】—-]*"

CARDINAL = "[零〇一二两兩三四五六七八九十百千廿卅壹贰叁肆伍陆柒捌玖拾]{1,8}"
DIGIT_VARIANTS = str.maketrans(
    {"廿": "二十", "卅": "三十"} | dict(zip("兩壹贰叁肆伍陆柒捌玖拾", "两一二三四五六七八九十", strict=True))
)

NOTES_FILE = "[大细細章提][纲綱]|梗概|(?:人物|角色|世界观)?[设設]定集?|世界[观觀]|[笔筆][记記]|[资資]料|素材|灵感"
SUPERSEDED = "[旧舊废廢](?:稿|版本?)?|[备備]份|副本|存[档檔]|归档|回收站"
VERSION = "[草初终終定新]稿|修[改订訂]版?|新版|版本"
NOTES_ABOUT = "故事|小[说說]|章[节節]|人物|角色|[剧劇]情"
CHAPTERS_FOLDER = "正文|章[节節]|[书書]稿"
OUTLINE_HEADING = "[大细細章提][纲綱]|梗概"

CAST_SECTION = "(?:主要)?(?:人物|角色)表?"
OUTLINE_SECTION = "(?:章节)?大纲|章节"
CHARACTER_FIELD = "年龄|身份|性格|外貌"
BOOK_FIELDS = {
    "title": "书名|标题",
    "premise": "前提",
    "genre": "类型",
    "style": "风格",
    "point_of_view": "视角",
    "synopsis": "简介|梗概",
    "language": "语言",
}
