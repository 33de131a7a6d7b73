"""Common English given names, their gender, and their familiar forms."""

from collections import defaultdict

from core.languages.gender import Gender

_CLEARLY_MALE = """
    aaron adam alan albert alexander alfred andrew anthony anton arthur ben benjamin bernard bill bob brian carl carlos
    charles christopher colin daniel david dennis dick douglas edgar edmund edward eli elias eric ethan felix frank fred
    frederick gabriel george gerald gregory hans harold harry henry hugh hugo ian isaac ivan jack jacob jake james jason
    jim joe john jonah jonas jonathan jose joseph joshua juan julian karl kevin leo liam louis lucas luke marcus mark
    martin matthew michael nathan ned neil nicholas noah oliver omar oscar owen patrick paul peter philip pierre ralph
    richard robert roger samuel sebastian silas simon stephen steven theodore thomas tim timothy tobias tom tomas victor
    vincent walter will william
"""
_CLEARLY_FEMALE = """
    abigail ada agatha agnes alice amelia amy ann anna anne barbara beatrice beth betty caroline catherine cecilia
    charlotte chloe claire clara daisy diana dorothy edith eleanor elena eliza elizabeth ella ellen elsa emily emma
    esther eva eve fiona flora frances grace greta hannah harriet helen helena ida ilse ines ingrid irene iris isabel
    isabella jane janet jenny jessica joan julia kate katherine laura lena lily linda lisa louisa louise lucy lydia lyra
    mabel mara margaret maria marie martha mary maya mia mira molly nancy nina nora olivia rachel rebecca rosa rose ruth
    sara sarah sofia sophia sophie susan teresa vera victoria violet zoe
"""

MALE_NAMES = frozenset(_CLEARLY_MALE.split())
FEMALE_NAMES = frozenset(_CLEARLY_FEMALE.split())
"""Names that leave little doubt whether "he" or "she" can stand for their bearer."""

# Semicolons part the families of names. Each starts with the formal name, which its familiar forms follow.
_MALE = """
abraham abe; adam; albert al bert bertie; alexander alec alex sandy xander; alfred alf alfie fred; andrew andy drew;
anthony tony; archibald archie; arthur art artie; augustus gus; barnabas barney; bartholomew bart; benjamin ben benny
benjy; bernard bernie; cecil; charles charlie charley chuck; christopher chris kit; cornelius; daniel dan danny; david
dave davy davey; dennis; donald don donnie; douglas doug; edgar; edmund ed eddie ned; edward ed eddie eddy ned ted
teddy; edwin; ernest ernie; eugene gene; francis frank; frederick fred freddy freddie fritz; frederic fred; gabriel
gabe; geoffrey geoff; george georgie; gerald gerry jerry; gilbert gil; gregory greg; harold harry hal; henry harry hal
hank; herbert herb bertie; horace; hugh; humphrey; isaac ike; jacob jake; james jim jimmy jimmie jamie jem; jeffrey
jeff; jeremiah jerry; jeremy jerry; john jack johnny johnnie; jonathan jon; joseph joe joey; joshua josh; kenneth ken
kenny; laurence laurie larry; lawrence larry laurie; leonard len lenny leo; lewis lew; louis lou; luke; mark; martin
marty; matthew matt; maurice; maximilian max; michael mike mick mickey; montague monty; nathan nate; nathaniel nat nate;
nicholas nick nicky; noah; oliver ollie noll nolly; patrick pat paddy; paul; percival percy; peter pete; philip phil
pip; ralph; raymond ray; reginald reg reggie; richard dick dickie rick ricky richie; robert bob bobby rob robbie robin;
roger; ronald ron ronnie; samuel sam sammy; sebastian seb; simon; solomon sol; stanley stan; stephen steve; steven
steve; theodore theo ted teddy; thomas tom tommy; timothy tim timmy; tobias toby; victor vic; vincent vince; walter walt
wally; william will willy willie bill billy liam; zachary zach zack
"""
_FEMALE = """
abigail abby; adelaide addie; agatha aggie; agnes aggie; alexandra alex sasha lexi; alice allie; amanda mandy; amelia
amy millie; ann annie nan nancy; anna annie; anne annie nan nancy; arabella bella; barbara barb babs; beatrice bea
trixie; bridget biddy; caroline carrie caro; catherine kate katie kitty cathy; cecilia cissy sissy; charlotte lottie;
christina chris tina; christine chris; clara; constance connie; cynthia cindy; deborah deb debbie; diana di; dorothea
dolly dora dot; dorothy dolly dot dottie; edith edie; eleanor nell nellie nelly nora ellie; elinor nell; elizabeth eliza
lizzy lizzie liz beth bess bessie bessy betsy betty libby; ellen nell nellie nelly; emily em emmy; emma em emmy; esther
hetty essie; evelyn evie; florence flo florrie flossie; frances fanny fran; georgiana georgie; gertrude gertie trudy;
gwendolen gwen; hannah; harriet hattie hatty; helen nell nellie; henrietta hetty etta; isabel bella belle izzy; isabella
bella belle izzy; jane janey jenny; janet; jennifer jen jenny; jessica jess jessie; josephine jo josie; judith judy;
julia; katharine kate katie kitty; katherine kate katie kitty kathy kat; kathleen kate kathy; laura; letitia letty;
lilian lily; louisa lou loo; louise lou; lucinda lucy; lydia liddy; madeleine maddie; margaret meg maggie peg peggy
madge margie; maria; marianne; martha patty mattie; mary molly polly mamie; matilda tilly tilda; melissa mel; mildred
millie; nancy nance; natalie nat; olivia liv livvy; pamela pam; patricia pat patty trish; penelope pen penny; philippa
pippa; rachel; rebecca becky becca; rosamond rosie; rose rosie; ruth ruthie; samantha sam; sarah sally sadie; sophia
sophy sophie; stephanie steph; susan sue susie susy; susannah sukey susie; theresa tess tessa; victoria vicky; virginia
ginny; wilhelmina mina minnie; winifred winnie
"""


def _read() -> tuple[dict[str, set[str]], dict[str, Gender]]:
    formal: dict[str, set[str]] = defaultdict(set)
    genders: dict[str, set[Gender]] = defaultdict(set)
    tables: dict[Gender, str] = {"male": ";".join([_MALE, *MALE_NAMES]), "female": ";".join([_FEMALE, *FEMALE_NAMES])}
    for gender, table in tables.items():
        for family in map(str.split, table.split(";")):
            for name in family:
                formal[name].add(family[0])
                genders[name].add(gender)
    return dict(formal), {name: found.pop() for name, found in genders.items() if len(found) == 1}


_FORMAL, GENDERS = _read()


def is_given_name(word: str) -> bool:
    """Whether a word in lower case is a known given name."""
    return word in _FORMAL


def formal_names(word: str) -> set[str]:
    """Return the formal names that a word in lower case may stand for. Two forms of one name share one."""
    return _FORMAL.get(word, {word})
