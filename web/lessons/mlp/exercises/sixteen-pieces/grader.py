import bhaj
from bhaj.checks import finding

MOST_UNITS, LEAST_PIECES = 8, 16
SECTION = "mlp/#depth"

MALFORMED = {"en": "These layers do not make a network", "bn": "এই layer-গুলো দিয়ে network হয় না"}
ENDS = {
    "en": "The network must have one input and one output.",
    "bn": "network-এ input থাকবে একটি, output-ও একটি।",
}
UNITS = {"en": "Too many hidden units", "bn": "hidden unit বেশি হয়ে গেছে"}
UNITS_WHY = {
    "en": "All the hidden layers together may have at most 8 units.",
    "bn": "সব hidden layer মিলিয়ে unit থাকতে পারবে সর্বোচ্চ ৮টি।",
}
PIECES = {"en": "Too few pieces", "bn": "টুকরো কম হয়েছে"}
PIECES_WHY = {
    "en": "These are the straight pieces between −1 and 1. A unit in the same layer adds at most"
    " one; a new layer can fold every piece that there is.",
    "bn": "গোনা হয়েছে −১ থেকে ১-এর মধ্যের সোজা টুকরোগুলো। একই layer-এ একটি unit বাড়ালে টুকরো বাড়ে বড়জোর"
    " একটি; নতুন একটি layer আগের সব টুকরোকেই ভাঁজ করতে পারে।",
}


def grade(work):
    try:
        yield from judge(bhaj.MLP(work["weights"], work["biases"]))
    except bhaj.InputError as error:
        yield finding("malformed", MALFORMED, str(error), section="mlp/#shapes")


def judge(net):
    sizes = list(net.sizes)
    example = {"inputs": {"sizes": sizes}, "section": SECTION}
    if (sizes[0], sizes[-1]) != (1, 1):
        yield finding("malformed", MALFORMED, ENDS, **example)
        return
    units = sum(sizes[1:-1])
    if units > MOST_UNITS:
        yield finding("many-units", UNITS, UNITS_WHY, expected=MOST_UNITS, actual=units, **example)
    elif (pieces := bhaj.regions_1d(net, (-1, 1)).linear_count) < LEAST_PIECES:
        example |= {"expected": LEAST_PIECES, "actual": pieces}
        yield finding("few-pieces", PIECES, PIECES_WHY, **example)
