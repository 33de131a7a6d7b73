"""Join the heading words of every language that import knows, as pieces of regular expressions.

English and Chinese have theirs in their folders. Languages with no folder have theirs here. Case counts only in END.
"""

from core.languages.en import headings as en
from core.languages.zh import headings as zh

OTHER_CHAPTER_WORDS = (
    "chapitre|cap[ií]tulo|cap[ií]tol|capitolo|capitolul|kapit+el|kapitola|hoofdstuk|rozdział|poglavlje|fejezet|luku"
    "|bölüm|chương|глава|розділ|κεφ[αά]λαιο|अध्याय|الفصل|פרק|บทที่"
)
OTHER_PART_WORDS = "partie|livre|tome|parte|libro|livro|teil|buch|deel|część|księga|часть|книга"
CHAPTER_WORDS = f"{en.CHAPTER}|{OTHER_CHAPTER_WORDS}"
PART_WORDS = f"{en.PART}|{OTHER_PART_WORDS}"

OPENING_WORDS = f"{en.OPENING}|pr[oó]logo|proloo?g|пролог|プロローグ|프롤로그"
CLOSING_WORDS = f"{en.CLOSING}|épilogue|ep[ií]logo|epiloo?g|(?:l['’])?envoi|эпилог|エピローグ|에필로그"

CONTENTS = (
    f"{en.CONTENTS}|{zh.CONTENTS}|목차|table des matières|sommaire|inhalt(?:sverzeichnis)?|[ií]ndice|sumário"
    "|inhoud(?:sopgave)?|spis treści|оглавление|содержание"
)

FOR_READERS = (
    f"{en.FOR_READERS}|{zh.FOR_READERS}|まえがき|あとがき"
    r"|préface|avant-propos|postface|remerciements|dédicace|[àa] propos de l['’]aut(?:eure?|rice)"
    r"|pref[aá]cio|agradecim(?:i?ento)s|dedicat[oó]ria|(?:sobre|acerca de) ?(?:e?l|la|o|a) autora?"
    r"|prefazione|postfazione|ringraziamenti|(?:vor|nach)wort|danksagung|widmung|über (?:den autor|die autorin)"
    r"|(?:voor|na|dank)woord|over de auteur|podziękowania|posłowie|(?:преди|после)словие|благодарности|об авторе"
)
"""Front and back matter that an export keeps."""

APPARATUS = f"{en.APPARATUS}|{zh.APPARATUS}|impressum"
"""Front and back matter that belongs to one printing or draft."""

END = f"{en.END}|{zh.END}|FIN|FIM|ENDE|Ende|EINDE|KONIEC|КОНЕЦ|Конец|おわり"
