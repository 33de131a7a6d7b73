"""The English words for a death, by the place that the person has in the clause. `wordings` explains the notation."""

from core.knowledge.phrasings.wordings import Wordings
from core.knowledge.topics import ILLNESSES

_CLASSES = {
    "<illness>": "/".join(sorted(ILLNESSES))
    + """/chill/heart_attack/coronary/aneurysm/overdose/poison/wound/wounds/injuries/burns/old_age/death/flu/virus
    /sepsis/leukemia/leukaemia/bronchitis/quinsy/lockjaw/scarlatina/malady/exposure/haemorrhage/hemorrhage/inflammation
    /embolism/complaint/convulsions/croup/ulcer""",
    "<element>": "sea/river/flood/war/winter/cold/frost/fire/flames/mine/pit/mountain/marsh/storm/avalanche/famine",
    "<ground>": """churchyard/graveyard/kirkyard/cemetery/vault/crypt/grave/tomb/mausoleum/burying-ground/burial-ground
    /burial_ground/burying_ground/resting-place/resting_place/coffin""",
    "<earth>": "ground/earth/clay/sod/turf/deep/plot",
    "<killed>": """killed/murdered/slain/lynched/garrotted/garroted/executed/hanged/beheaded/decapitated/assassinated
    /guillotined/slaughtered/butchered/massacred/strangled/electrocuted/martyred/cremated/interred/entombed/crucified
    /gunned_down/asphyxiated""",
    "<falls>": """fell/falls/fallen/dropped/drops/sank/sunk/slumped/toppled/collapsed/pitched/rolled/tumbled/lay/lies
    /lain/hung/sat/sprawled/keeled/crumpled/slid""",
    "<found>": """found/finds/find/discovered/pronounced/declared/certified/picked/taken/took/brought/carried/pulled
    /dragged/drawn/drew/dug/fished/hauled/lifted/shot/shoots/struck/stabbed/stretched/cut/laid/washed""",
    "<gently>": "quietly/peacefully/gently/softly/painlessly/suddenly",
    "<for_good>": "forever/for_ever/for_good/for_the_last_time/never_to/on_this_world/on_the_world/in_death",
    "<vitals>": "the_heart/the_head/the_brain/the_temple/the_forehead",
    "<in_jest>": """laughing/inside/a_little(?!_before|_after)/a_bit/a_thousand/a_hundred/many/every/each/down/away/back
    /on_stage/on_the_stage/to_(?!the_last)[a-z]+/out(?!_(?:in|on|at|there)\\b)
    /(?:of|with|from)_(?:shame|embarrassment|boredom|laughter|curiosity|envy|mortification)""",
    "<mauled>": """put/beaten/stabbed/crushed/trampled/kicked/burned/burnt/stoned/flogged/clubbed/battered/gored/mauled
    /frozen/starved/hacked/choked/bludgeoned/bled/done/scalded/smothered/tortured/shot/dashed/stung/bitten/pressed""",
    "<rest>": """account/reward/long_home/last_home/last_rest/eternal_rest/final_rest/maker/fathers/ancestors
    /last_account/eternal_reward/long_rest/long_account""",
    "<time>": """night/week/month/winter/year/day/morning/dawn/spring/summer/autumn/sunrise/daylight/hour/christmas""",
}

WHAT_THE_DYING_DO = Wordings(
    """died/dies/perished/perishes/expired/expires/flatlined/predeceased !<in_jest>;
    passed/passes <gently>? away !(?:the|an?|some)_(?:[a-z]+_)?(?:time|hours?|afternoon|evening|morning|day)(?!_after);
    passed/passes/slipped/slips/went/drifted <gently>? away/on/off? <gently>? in ~ sleep; passed/passes peacefully;
    passed/passes on in_the_night/in_the_small_hours/during_the_night/that_night;
    passed/sank/slipped/drifted/went … into death/eternity; passed/crossed beyond_the_veil/the_great_divide;
    passed/slipped/went/gone <gently>? out_of/from this/the? life/world <end>;
    departed/quitted/quit/left/leaves this life/world/earth/vale !behind; took/taken leave of this/the? life/world;
    went/gone/passed/goes to ~ <rest>/grave/death !early;
    went/gone/passed/departed to a_better_world/a_better_place/glory/join_the_majority; went/gone to meet ~ maker;
    went/gone the way of all flesh; paid the debt of/to nature; paid nature's debt; paid the ultimate price;
    made the supreme/ultimate sacrifice; kicked the bucket; bit/bitten the dust; shuffled off this/the mortal coil;
    turned up ~ toes; joined the majority/great_majority/dead/angels; joined ~ fathers/ancestors;
    joined/followed ~/Ⓧ … in/to/into/under the <ground>/sod/ground <end>; fell asleep in the_lord/jesus/christ;
    committed suicide; ended ~ days/life/existence/earthly !with; bled/bleeds out <end>;
    killed/kills/hanged/hung/drowned/poisoned/destroyed/gassed/made_away_with/did_away_with himself/herself !laughing
        /with_work/with_laughter/trying/working/out/over;
    blew/blown out ~ brains; blew/blown ~ brains out; cut/slit ~ own throat; broke/broken ~ neck <end>;
    put an end to himself/herself;
    bled/bleeds/froze/starved/burned/burnt/choked/fell/fallen/plunged/drank_himself/drank_herself to death;
    fell/falls/fallen/plunged/leapt/leaped/jumped/dropped/slipped/rode/walked/pitched/tumbled/plummeted … to ~ death;
    suffered/had/took/received/met_with a/an/~ fatal/mortal <illness>/fit/fall/attack/accident/blow/injury/dose;
    <falls> … ,? stone/quite/already/cold_and/stiff_and? dead/lifeless/stone-dead <dead>;
    drowned/drowns/suffocated !Ⓢ's/the/an?/it/them/out/Ⓧ/[a-z]+s
        /in_(?:Ⓢ's_(?!bath|own)|work|debt|tears|paper|sleep|thought)[a-z]*;
    succumbed/succumbs <end>; succumbed/succumbs … to … <illness>/cold/effects;
    lost/loses ~/the/a/Ⓧ's … battle/fight/struggle with/against/for … <illness>/life;
    breathed/breathes/gasped/sighed ~ last; drew/draws/drawn/took/breathed/gave/let_out ~ last/final breath !of;
    lost/loses/laid_down/forfeited/gave/given/sacrificed ~ life !savings/to/'s; paid … with ~ life;
    took/taken/takes ~ own life; met/found/meets/came_to/came_by ~ death/end/maker !of_the/of_cold;
    met/came_to a/an violent/untimely/sudden/watery/bloody end/death/grave; found a watery grave;
    gave/gives/given/yielded/rendered/resigned up? ~ soul/spirit !to_(?!god); gave/gives/given/yielded up the ghost;
    yielded/rendered up ~ life; closed/closes/shut ~ eyes <for_good>; fell asleep <for_good>; slept ~ last;
    stopped/ceased breathing <for_good>; ceased/ceases to breathe/live/exist/be_among !for/in/with/at/there/on;
    went/gone down with the/~ ship/boat/vessel/wreck/brig/schooner/trawler; fell/fallen in battle/action;
    did_not/didn't/never/does_not/not live/lived to_see/out/till/until/the/another/to_hear/to_reach;
    did_not/didn't live through the <time>/operation;
    did_not/didn't/never/does_not last/lasted/outlast/outlive/outlived out/through/till/until? the? <time> !at/in/as;
    did_not/didn't/never see/saw another <time>; never/not drew/draw another breath; never survived;
    never woke/awoke/waked/wakened/awakened/wakes up? again/more? <pause>; never breathed/woke/awoke again;
    never regained/recovered consciousness; never opened ~ eyes again; never opened them again;
    never reached/left/came/got/returned … alive <pause>; breathed/was/is no more <pause>;
    could not be revived/resuscitated; left/leaves a widow/widower <end>; never woke/awoke from/out_of it/the/that;
    fell/fallen a? victim/prey to … <illness>; slept/breathed/bled/coughed/sobbed/gasped away/out ~ life;
    slept/bled/coughed ~ life away/out; left … feet first/foremost; entered into rest/glory/eternity/eternal;
    received ~ death-blow/death-wound/quietus; swung/swings from/on/at the/a gallows/gibbet/rope's/yard-arm/yardarm;
    passed out of existence; lost ~ head on the block/scaffold;
    <falls> … ,? with a bullet/ball/arrow/knife/dagger/spear in/through ~/the heart/brain;
    lived/survived only/but/barely a few/couple_of minutes/moments/hours;
    lived/survived only/but/barely an/half_an hour; lived just/only/barely long enough to;
    went/slipped/passed <gently> , in ~ sleep;
    shot/shoots himself/herself !in_the_(?:foot|leg|arm|hand|thigh|shoulder|knee)/a_[a-z]+/into/out
        /through_the_(?:foot|leg|hand|door)""",
    _CLASSES,
)
WHAT_THE_DEAD_ARE = Wordings(
    """dead/lifeless/stone-dead/deceased <dead>; stone/cold_and/stiff_and/lying dead <dead>;
    <found> … ,? cold_and/stiff_and? dead/lifeless <dead>; <found> … and buried <buried>;
    found/discovered … ,? drowned/murdered/strangled/hanged/slain <end>;
    found/discovered hanging from/in a/the/~ beam/rafter/rafters/barn/tree/cell; found/discovered … with ~ throat cut;
    found/discovered … with ~ neck broken; found floating … face down;
    <killed> !in_effigy/with_kindness/with_(?:precision|skill|care)/with_laughter
        /by_(?:the_)?(?:kindness|suspense|critics);
    drowned !out/in_(?:tears|work|debt|sleep|thought)/by_(?:the_)?(?:noise|band|din|laughter|applause|sobs);
    <mauled> to death; found <mauled> to death; hung/strung … by the neck; shot at dawn/sunrise/daybreak;
    shot by a/the? firing; shot as a spy/deserter/traitor; shot for desertion/cowardice/treason;
    shot/stabbed/run/pierced through/to <vitals> !by_(?:the|this|these|[ⓈⓍ]'s); burned/burnt alive/at_the_stake;
    put to the sword; blown/torn/hacked/dashed to pieces/bits/atoms !by_(?:the_)?(?:critics|press|grief|this|these);
    lost at_sea/with_all_hands/overboard; lost with/in the ship/boat/wreck;
    carried_off/taken/claimed/taken_off/cut_off/carried_away by … <illness> !of_(?!apoplexy|paralysis|the)[a-z]+;
    taken from us/them <pause>; buried <buried>; laid to rest;
    laid out for_burial/in_the_parlour/in_the_parlor/in_the_front/on_the_slab;
    laid/lowered/committed/consigned/placed … in/into/to the/~/a … <ground> <place>; put in/into the/~ grave/coffin;
    carried/borne to ~ … <ground> <end>; laid/lowered/put/committed/consigned in/into/under the/~ <earth> <end>;
    committed/consigned to the <earth>/sea/waves; in ~ grave/coffin/shroud; under the sod/turf/daisies; six feet under;
    a corpse <end>; no longer breathing/living/alive/of_this_world/among_the_living <end>;
    among/one_of/numbered_with/numbered_among the dead/slain/killed/drowned/fallen <end>;
    among/one_of … who/that/whom? were? <killed>/died/perished/drowned/lost <end>; among/one_of the … victims;
    released by death; gathered/called/summoned to ~ <rest>; called home to god; with god <pause>;
    past/beyond all? human/earthly/mortal help/aid/care/cares/pain/suffering;
    carried/taken/brought … feet first/foremost; its first/last/next/only/second/third/latest victim/fatality <end>;
    the first/last/next/only/second/third to die/perish; put/sent to ~ death/grave;
    sewn … in/into … hammock/sailcloth/canvas/shroud; screwed/nailed down? in/into ~/a/the coffin;
    found/discovered … ,? cold_and_stiff/stiff_and_cold/frozen_stiff/frozen_solid;
    called/summoned home/away for_ever/forever; never seen alive again; swept/washed overboard and lost;
    food for worms/fishes/the_worms/the_fishes/the_crows; dead_and_buried/dead_and_gone;
    swept/washed/carried overboard/out_to_sea … and never seen again; the only … <killed>/drowned <end>""",
    _CLASSES,
)
WHAT_BEFALLS_THEM = Wordings(
    """^it/be/suspense/joke/waiting/stairs/sobs/sob <killed>/slew/kills/murders/killing/strangles both? <others> Ⓢ !to
        /(?:with|at|in)_(?:a_look|kindness|chess|cards|effigy);
    it <killed> Ⓢ outright/instantly/in/within/on/before/at/by;
    <found> Ⓢ … ,? cold_and/stiff_and? dead/lifeless <dead>;
    found/discovered Ⓢ … ,? drowned/murdered/strangled/hanged <end>;
    found/discovered Ⓢ hanging from/in a/the/~ beam/rafter/rafters/barn/tree/cell;
    found/discovered Ⓢ … ,? with ~ throat cut; found/discovered Ⓢ … ,? with ~ neck broken;
    found/discovered dead/drowned was Ⓢ; shot/struck dead Ⓢ; gunned Ⓢ down;
    shot/stabbed/ran/shoots Ⓢ through/to <vitals>; put a bullet through/in/into Ⓢ's heart/head/brain;
    blew/blown Ⓢ's brains out; blew/blown out Ⓢ's brains; blew/tore/hacked/dashed Ⓢ to pieces/bits/atoms;
    firing squad/party shot Ⓢ; shot Ⓢ at dawn/sunrise/daybreak; put Ⓢ to the sword; burned/burnt Ⓢ alive/at_the_stake;
    <mauled>/did/beat/froze Ⓢ to death; sent/flung/hurled/threw/pushed/swept/dragged/carried/pitched Ⓢ … to ~ death;
    drowned Ⓢ in/at the; slit/cut Ⓢ's throat <end>; struck/cut/hacked off Ⓢ's head;
    Ⓢ's head rolled/fell in/into/from the straw/basket/sawdust/block/dust; buried/burying/bury/buries Ⓢ <buried>;
    they/women/neighbours/neighbors/we laid Ⓢ out <end>; laid Ⓢ to rest;
    laid/lowered/committed/consigned Ⓢ … in/to/into/under the/~/a … <ground> <place>;
    put/carried/bore/followed Ⓢ in/to/into the/~ … grave/coffin/resting-place/resting_place <place>;
    carried/bore Ⓢ to the churchyard/cemetery/graveyard <end> !in_an?;
    laid/lowered/put/committed/consigned Ⓢ in/into/under the/~ <earth> <end>;
    committed/consigned Ⓢ to the <earth>/sea/waves; burned/burnt/laid Ⓢ on/upon a/the funeral? pyre;
    <illness>/<element> <which> carried/took/finished/carries Ⓢ off !to/guard/Ⓢ's;
    <illness>/<element> <which> carried_off/took_off/claimed/claims/finished/made_an_end_of/put_an_end_to/did_for Ⓢ;
    the sea kept Ⓢ <pause>; <illness>/sea <which> took/takes Ⓢ <end> !by;
    <illness> <which> took/takes Ⓢ during/inside/from/too/<gently>/quickly; death , which <anything> Ⓢ , came;
    death <which> came/comes <gently>/at_last? for/to/upon Ⓢ; death <which> found/overtook/released/relieved Ⓢ;
    god/providence/heaven/lord/almighty … call/called/take/took/summon/summoned Ⓢ to_himself/home/from_this;
    call/called/summon/summoned/sent Ⓢ to ~ <rest>/grave;
    claimed/ended/took/cut_short/put_an_end_to/put_a_period_to/snuffed_out Ⓢ's life/existence/days <end> !in_Ⓢ's_hands
        /in_hand;
    claimed/ended/took/cost/closed the life of Ⓢ; cost Ⓢ ~ life;
    crushed/choked/squeezed/beat/knocked/shook the life out_of/from Ⓢ; proved/was fatal to/for Ⓢ;
    was/proved the death of Ⓢ; lost Ⓢ to … <illness>/sea/river/war; watched/saw Ⓢ die <end>;
    watched/saw Ⓢ breathe ~ last; so/thus/there/here died/perished Ⓢ;
    among the dead/slain/killed/drowned/fallen was/were/lay Ⓢ; dead/slain/killed/drowned included Ⓢ;
    first/last/next to die/perish was Ⓢ; earth/grave/clods … shovelled/shoveled/heaped/filled_in/closed over/upon Ⓢ;
    Ⓢ , now/long/already? dead <dead>; the dead/murdered/drowned man/woman was Ⓢ; the body/corpse was that of Ⓢ;
    <killed>/died/perished/drowned <anything> Ⓢ was? among/one_of them/the_number;
    <killed>/died/perished/drowned <anything> among_them/including was? Ⓢ;
    life had? left/went_out_of/gone_out_of/ebbed_from/ebbed_out_of/drained_from/drained_out_of/departed_from Ⓢ
        /Ⓢ's_body;
    Ⓢ's life had? ended/came_to_an_end/ebbed_away/went_out/flickered_out;
    Ⓢ's soul/spirit had? fled/departed/took_flight/took_wing; Ⓢ's soul/spirit had? left ~ body;
    Ⓢ's heart/breath/breathing/eyes had? stopped/ceased/closed beating? <for_good>; Ⓢ's heart beat ~/its last;
    Ⓢ's last breath came/left/went/rattled; Ⓢ's sufferings were/came at_an_end/to_an_end/over <pause>;
    inquest/post-mortem/autopsy … on/upon Ⓢ; wake/grave/coffin/knell/requiem/shroud for/over Ⓢ !to;
    passing_bell/burial_service/funeral_service/memorial_service/funeral_bell … for/over Ⓢ !to; bell tolled for Ⓢ;
    in mourning for Ⓢ; all_that/what remained/was_left/was_mortal of Ⓢ was/were;
    see/saw/watch/watched Ⓢ buried/hanged/executed/beheaded/murdered/slain/killed/drown/laid_to_rest <end>
        !in_(?:Ⓢ's|a_book|work);
    made a/an widow/widower/orphan/orphans of Ⓢ's; Ⓢ's wife/husband was/became/was_left a widow/widower;
    last_rites/obsequies/dirge/eulogy … for/over Ⓢ; grave/earth/waters/waves closed over Ⓢ for_ever/forever;
    dispatched/despatched Ⓢ with a/one blow/thrust/stroke/bullet/shot; end/death came … for/to Ⓢ;
    Ⓢ's end came/was <gently>/peaceful/sudden/quick/at/on/in;
    Ⓢ's name … among/on/to the … dead/fallen/killed/slain/drowned <end>; nailed/screwed Ⓢ down/into/in … coffin;
    Ⓢ's life was extinct; Ⓢ's last moment/hour came; Ⓢ's body/remains was/were never found/recovered;
    body/corpse/remains <anything> proved/turned_out/was_found to be that/those of Ⓢ;
    buried/buries what was/remained left? of Ⓢ; <illness> <which> made away with Ⓢ; and/but it <killed> Ⓢ <pause>;
    guillotine/axe/sword/headsman/executioner took off Ⓢ's head;
    the soul/spirit of Ⓢ had? fled/departed/took_flight/took_its_flight/took_wing""",
    _CLASSES,
)
WHAT_THE_DEAD_HAVE = Wordings(
    """Ⓢ's <epithet>? <relic>/passing/wake <noun>; the <epithet>? <relic> of Ⓢ; on/over the body of Ⓢ;
    Ⓢ's <epithet>? body/remains/ashes <passive> <recovered>;
    the <epithet>? body/remains/ashes of Ⓢ <passive> <recovered>; Ⓢ's <epithet>? body/remains had? <turns_up>;
    the <epithet>? body/remains of Ⓢ had? <turns_up>;
    <recovered>/bore/gave_up up/in/out? Ⓢ's <epithet>? body/remains/ashes;
    <recovered>/bore/gave_up up/in/out? the <epithet>? body/remains/ashes of Ⓢ""",
    {
        "<epithet>": "sudden/untimely/early/violent/tragic/poor/new/fresh/open/unexpected/broken/charred/frozen/cold",
        "<relic>": """death/decease/demise/murder/suicide/assassination/drowning/funeral/burial/interment/cremation
        /obsequies/obituary/corpse/dead_body/lifeless_body/drowned_body/mortal_remains/earthly_remains/coffin/casket
        /grave/headstone/gravestone/tombstone/widow/widower/death_certificate/memorial_service""",
        "<turns_up>": "lay_in_state/lay_cold/lay_lifeless/washed_up/washed_ashore/came_ashore/drifted_ashore/surfaced",
        "<recovered>": """found/discovered/recovered/buried/interred/cremated/identified/embalmed/scattered/laid/lowered
        /lay_out/washed_up/washed_ashore/cut_down/dragged/pulled/taken/took/fished/dug/cast_up/cast_ashore/thrown_up
        /brought/carried/borne/wrapped/sewn/committed""",
    },
)
HOW_THE_SICK_GO = Wordings(
    """was/had/is/were gone <end>; slipped/drifted/faded/slips/sank <gently>? away; went <gently> <pause>;
    passed/passes on? <pause>; passed/passes on? at/in/during/that/before the? dawn/night/midnight/small/morning/noon;
    stopped/ceased/stops breathing; was/is cold_and_stiff/stiff_and_cold/quite_cold/already_cold;
    was/is past/beyond all? help/saving/aid; was/is at_peace/at_rest/lost <end>; had no pulse; did not make it <end>;
    never/did_not … moved/move/stirred/stir/rose/rise/got_up/get_up/woke/wake/spoke/came_up/come_up/breathe again !until
        /till/before/for/that;
    never/did_not recover/recovered/rally/rallied/pull_through <pause>; could not be saved/roused/woken/wakened;
    went/gone under for the third/last time; sank/went … to rise no more; was/lay still for_ever/forever/for_good;
    was never seen again; never surfaced/resurfaced""",
    _CLASSES,
)
SIGNS_OF_DEATH = Wordings(
    """Ⓢ's heart <which> stopped/ceased/stops beating/to_beat/at/in/on/before/altogether !the_(?:sight|sound|thought)
        /Ⓢ's_chest;
    then/last/and Ⓢ's heart stopped <pause>; Ⓢ's heart <which> gave_out/failed <end>;
    Ⓢ's breath/breathing/pulse <faltered> <which> stopped/ceased/failed/stops altogether? <end>
        !at_the_(?:sight|sound|thought);
    Ⓢ's neck was? broken; Ⓢ's pulse/heart/wrist/throat <anything> no_pulse/found_none/was_none/found_nothing;
    drew/pulled/laid/spread/draws/pulls up? the/a [a-z]+ up? over Ⓢ's face/head;
    ^Ⓢ/and closed/covered Ⓢ's eyes/face <end>;
    Ⓢ <anything> life_was_extinct/it_was_over/it_was_all_over/the_end_came <end>; the end came … Ⓢ;
    found Ⓢ <anything> cold_and_stiff/stiff_and_cold/quite_cold/already_cold/cold_in;
    Ⓢ's hand/hands/body <anything> grew/went/turned/was cold <end>; light … out_of/left/from Ⓢ's eyes; lost Ⓢ <end>;
    sheet/shroud up? over Ⓢ; was the end of Ⓢ; it was all over with/for Ⓢ; close/closed the eyes of Ⓢ;
    pennies/coins on/over Ⓢ's eyes/eyelids/lids; Ⓢ's chest/breast … rose_no_more/was_still/went_still/did_not_rise;
    Ⓢ's eyes glazed/fixed/dulled over? <pause>; death-rattle/rattle … Ⓢ's throat;
    Ⓢ's sufferings/pain/struggle was/were? ended/over/ceased for_ever/forever""",
    _CLASSES,
)
"""These, and the ways in which the sick go, tell of a death only at a deathbed."""

A_DEATH_OF_SOMEONE = Wordings(
    """death was … instant/instantaneous/immediate/quick/certified !for; death followed/ensued/came !for/to;
    ended/resulted in death; proved/was/were fatal/mortal !to; life was extinct; all was over; time of death;
    certify/certified/certifying the? death; the monitor flatlined; line went flat; breath did not come again;
    next breath never/did_not came/come; no survivors; none/nobody/no_one survived; no_one/nobody/none was/were saved;
    lost/down with all hands; all hands were lost; pronounced life extinct"""
)
LAST_RITES = Wordings(
    """the funeral/burial/inquest/wake was/took/followed; held the funeral/inquest/wake; at the inquest;
    the body/corpse was/lay/came/washed/had; found/recovered/buried/carried/removed/took/brought the body/corpse;
    was/found no pulse; for the undertaker/coroner/hearse; passing bell; the coffin was/went;
    screwed/nailed down the lid; dug the/a grave; the coroner said/found/called/recorded/brought/ruled;
    verdict was/of misadventure/accidental; the mourners came/went/stood/filed; the bell tolled;
    the blinds were drawn/down/lowered; the undertaker came/was/had/called; the grave was"""
)
"""These two tell of a death without saying whose."""

ACCIDENTS = frozenset(
    """flung hurled dashed felled knocked mangled engulfed scalded burnt bitten mauled overboard overturned capsized
    crash crashed wreck explosion knife blade sword arrow bayonet musket pistol shell noose gallows poisoned arsenic
    laudanum overdose haemorrhage hemorrhage coronary childbed childbirth dying failing weaker unconscious senseless
    stupor coma delirium paramedic paramedics medic hospice stretcher ventilator""".split()  # noqa: SIM905
)
"""These may lead to a death, and make a deathbed of any place."""
