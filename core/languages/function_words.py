"""The small words that tell one language from another, and a distinctive phrase from a common one."""

from core.text.words import folded_words, word_set

FUNCTION_WORDS = {
    "English": word_set(
        "the a an and of to in on at by for from with as but or not no is was were are be been had has have it its "
        "he she they we i you his her their my him them me that this there which who when what into out up so then"
    ),
    "French": word_set(
        "le la les un une des du de et à au aux en dans sur sous avec sans pour par il elle ils elles je nous vous "
        "on ne pas que qui se sa son ses ce cette est était étaient avait mais où lui leur comme vers puis l d qu"
    ),
    "German": word_set(
        "der die das den dem des ein eine einen einem einer und in im an am auf aus mit von zu zum zur nach über "
        "er sie es ich wir nicht sich war waren ist hatte als aber dass noch nur sein seine ihr ihre wie was vor"
    ),
    "Spanish": word_set(
        "el la los las un una de del y a al en con sin por para que se su sus no es era estaba había él ella yo "
        "lo le pero como cuando más sobre hacia desde mientras muy me"
    ),
    "Italian": word_set(
        "il lo la i gli le un una di del della dei e a al alla in nel nella con per da dal che si non era è aveva "
        "lui lei io ma come quando più sul sulla suo sua verso mentre l"
    ),
    "Portuguese": word_set(
        "o a os as um uma de do da dos das e ao à em no na nos com sem por pela pelo para que se não era estava "
        "tinha ele ela eu mas como quando mais sobre seu sua enquanto"
    ),
    "Dutch": word_set(
        "de het een en van in op aan met voor naar uit bij door over hij zij ze ik we niet dat die was is had "
        "zijn haar maar als er nog te toen om zich"
    ),
}

_COMMONPLACE = FUNCTION_WORDS["English"] | word_set(
    "if all any some one other same such than very much more most do did don't t s am will would could should shall "
    "can may must your our us how about said know think time end top side rest few moment minutes first last"
)


def is_distinctive(phrase: str) -> bool:
    """False for a phrase like "at the end of the", which any book repeats."""
    return sum(word not in _COMMONPLACE for word in folded_words(phrase)) >= 2
