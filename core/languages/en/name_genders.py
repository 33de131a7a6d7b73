"""Common given names that leave little doubt whether "he" or "she" can stand for their bearer."""

_MALE = """
    aaron adam alan albert alexander alfred andrew anthony anton arthur ben benjamin bernard bill bob brian carl carlos
    charles christopher colin daniel david dennis dick douglas edgar edmund edward eli elias eric ethan felix frank fred
    frederick gabriel george gerald gregory hans harold harry henry hugh hugo ian isaac ivan jack jacob jake james jason
    jim joe john jonah jonas jonathan jose joseph joshua juan julian karl kevin leo liam louis lucas luke marcus mark
    martin matthew michael nathan ned neil nicholas noah oliver omar oscar owen patrick paul peter philip pierre ralph
    richard robert roger samuel sebastian silas simon stephen steven theodore thomas tim timothy tobias tom tomas victor
    vincent walter will william
"""
_FEMALE = """
    abigail ada agatha agnes alice amelia amy ann anna anne barbara beatrice beth betty caroline catherine cecilia
    charlotte chloe claire clara daisy diana dorothy edith eleanor elena eliza elizabeth ella ellen elsa emily emma
    esther eva eve fiona flora frances grace greta hannah harriet helen helena ida ilse ines ingrid irene iris isabel
    isabella jane janet jenny jessica joan julia kate katherine laura lena lily linda lisa louisa louise lucy lydia lyra
    mabel mara margaret maria marie martha mary maya mia mira molly nancy nina nora olivia rachel rebecca rosa rose ruth
    sara sarah sofia sophia sophie susan teresa vera victoria violet zoe
"""

MALE_NAMES = frozenset(_MALE.split())
FEMALE_NAMES = frozenset(_FEMALE.split())
