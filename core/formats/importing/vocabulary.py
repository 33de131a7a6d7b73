"""The words that head the parts of a book, as pieces of patterns. Letter case counts only in END."""

OTHER_CHAPTER_WORDS = (
    "chapitre|cap[ií]tulo|cap[ií]tol|capitolo|capitolul|kapit+el|kapitola|hoofdstuk|rozdział|poglavlje|fejezet|luku"
    "|bölüm|chương|глава|розділ|κεφ[αά]λαιο|अध्याय|الفصل|פרק|บทที่"
)
OTHER_PART_WORDS = "partie|livre|tome|parte|libro|livro|teil|buch|deel|część|księga|часть|книга"
CHAPTER_WORDS = f"chapters?|chap|ch|stave|canto|episode|ep|{OTHER_CHAPTER_WORDS}"
PART_WORDS = f"part|book|volume|vol|act|{OTHER_PART_WORDS}"

OPENING_WORDS = "prologue|pr[oó]logo|proloo?g|prelude|пролог|プロローグ|프롤로그"
CLOSING_WORDS = (
    "[eé]pilogue|ep[ií]logo|epiloo?g|coda|conclusion|(?:l['’])?envoi|(?:final|last|bonus) chapter"
    "|эпилог|エピローグ|에필로그"
)
HAN_OPENING_WORDS = "楔子|序章|序幕|引子"
HAN_CLOSING_WORDS = "尾声|尾聲|终章|終章|大结局|番外"

CONTENTS = (
    "(?:table of )?contents|toc|目 ?[录錄次]|목차|table des matières|sommaire|inhalt(?:sverzeichnis)?|[ií]ndice|sumário"
    "|inhoud(?:sopgave)?|spis treści|оглавление|содержание"
)

_WHOSE = "(?:an? |the )?(?:author|translator|editor|publisher)(?:['’]?s|s['’]) "
FOR_READERS = (
    rf"(?:{_WHOSE})?(?:preface|foreword|afterword|introduction)(?: (?:to the .{{1,30}} edition|by .{{1,40}}))?"
    rf"|(?:{_WHOSE}|(?:an? )?historical )notes?|(?:a )?note (?:from|on|to) the \w+"
    r"|dedication|epigraph|acknowledge?ments?(?: and \w+)?|glossary|pronunciation guide|(?:content|trigger) warnings?"
    r"|(?:about|meet) the authors?|about (?:the|this) (?:authors?|translator|publisher|book|type)"
    r"|(?:also|other (?:books|works)|books|more) by .{1,40}|by the same author|further reading"
    r"|(?:reading group|reader['’]?s) guide|(?:discussion|book club) questions"
    r"|appendix(?: \w{1,4}\b)?(?:[.:] .{1,60})?|dramatis personae|cast of characters"
    r"|préface|avant-propos|postface|remerciements|dédicace|[àa] propos de l['’]aut(?:eure?|rice)"
    r"|pref[aá]cio|agradecim(?:i?ento)s|dedicat[oó]ria|(?:sobre|acerca de) ?(?:e?l|la|o|a) autora?"
    r"|prefazione|postfazione|ringraziamenti|(?:vor|nach)wort|danksagung|widmung|über (?:den autor|die autorin)"
    r"|(?:voor|na|dank)woord|over de auteur|podziękowania|posłowie|(?:преди|после)словие|благодарности|об авторе"
    r"|[自代原译譯]?序言?|前言|[后後][记記]|跋|致[谢謝]|献词|附[录錄].{0,20}|关于作者|(?:完本|上架)感言|まえがき|あとがき"
)
"""Front and back matter that an export keeps."""

APPARATUS = (
    r"(?:(?:an? |the )?transcriber(?:['’]?s|s['’]) )?notes?|(?:end|foot)notes|copyright(?: page| notice)?|disclaimer"
    r"|half[- ]?title|title ?page|cover|imprint|impressum|colophon|uncopyright|licen[cs]e|bibliography|index"
    r"|(?:front|back) ?matter|readme|praise for .{1,60}|synopsis|(?:list of )?illustrations"
    r"|also available|sneak peek|thank(?:s| you) for reading"
    r"|版[权權](?:信息|声明|页)?|封面|扉页|(?:内容|作者|作品)?[简簡]介|内容提要"
)
"""Front and back matter that belongs to one printing or draft."""

END = (
    r"THE END|The End|END|FINIS|Finis|FIN|FIM|ENDE|Ende|EINDE|KONIEC|КОНЕЦ|Конец|おわり"
    r"|[(\[【—-]*(?:全[书書文剧]完|全[书書文]终|完|完结|本章完)[)\]】—-]*"
    r"|(?:THE END|END|End) (?:OF|of) (?i:(?:the )?(?:\w+ )?(?:vol|volume|book|part|chapter)\b\.?(?: [\w-]+)?)"
)
