"""The 0/1 knapsack, for programs that speak plain numbers. An answer has 1 for an item taken."""


def generate(random, size):
    items = [[random.randint(1, 12), random.randint(1, 20)] for _ in range(size)]
    return {"capacity": random.randint(1, 4 * size), "items": items}


def totals(instance, answer):
    """The weight and the value of what is taken."""
    pairs = list(zip(instance["items"], answer, strict=True))
    return [sum(item[part] * taken for item, taken in pairs) for part in (0, 1)]


def check(instance, answer):
    if len(answer) != len(instance["items"]) or not set(answer) <= {0, 1}:
        return "each item needs a 0 or a 1"
    weight, _ = totals(instance, answer)
    return f"it weighs {weight}, which is too much" if weight > instance["capacity"] else None


def cost(instance, answer):
    """The most value is the least cost."""
    return -totals(instance, answer)[1]


def model(instance, model):
    taken = [model.new_bool_var("") for _ in instance["items"]]
    weight, value = totals(instance, taken)
    model.add(weight <= instance["capacity"])
    model.maximize(value)
    return taken


def write(instance):
    """The number of items and the capacity; then each item's weight and value."""
    lines = [[len(instance["items"]), instance["capacity"]], *instance["items"]]
    return "\n".join(f"{first} {second}" for first, second in lines)


def read(instance, output):
    return [int(word) for word in output.split()]
