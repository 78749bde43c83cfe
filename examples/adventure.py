"""A scene to play in Russian, on the default lexicon: python examples/adventure.py

One way through: «подними меч и заруби им гоблина», «возьми ключ», «открой им ворота».
"""

from compare.commands import Command, Parser, Reading

DESCRIPTIONS = {
    "меч": "Меч ржавый, но острый.",
    "гоблин": "Гоблин злой, а на шее у него ключ.",
    "ворота": "Ворота заперты на замок.",
    "ключ": "Ключ как раз от ворот.",
    "яблоко": "Яблоко как яблоко.",
}
FIXED = {"гоблин", "ворота"}


class Yard:
    def __init__(self) -> None:
        self.around = {"меч", "яблоко", "гоблин", "ворота"}
        self.carried: set[str] = set()
        self.over = False

    def look(self) -> str:
        return f"Вы во дворе. Здесь: {', '.join(sorted(self.around))}."

    def act(self, command: Command) -> str:
        if command.directive:
            return self.directive(command.verb.base)
        tools = {thing.noun.base for thing in command.tool}
        if missing := tools - self.carried:
            return f"У вас нет такого: {', '.join(sorted(missing))}."
        if not command.main:
            return self.look() if command.verb.base == "осмотреть" else "Что именно?"
        return " ".join(self.do(command.verb.base, it.noun.base, tools) for it in command.main)

    def directive(self, name: str) -> str:
        if name == "инвентарь":
            return f"У вас: {', '.join(sorted(self.carried)) or 'ничего'}."
        self.over = name == "выход"
        return "До встречи." if self.over else "Выберитесь за ворота. Начните с «осмотрись»."

    def do(self, verb: str, noun: str, tools: set[str]) -> str:
        if noun not in self.around | self.carried:
            return f"Здесь нет такого: {noun}."
        match verb, noun:
            case "осмотреть", _:
                return DESCRIPTIONS[noun]
            case "взять" | "поднять", _ if noun in self.around - FIXED:
                self.around.remove(noun)
                self.carried.add(noun)
                return f"Взято: {noun}."
            case "бросить" | "положить", _ if noun in self.carried:
                self.carried.remove(noun)
                self.around.add(noun)
                return f"Оставлено: {noun}."
            case "зарубить" | "ударить" | "убить", "гоблин":
                if "меч" not in tools:
                    return "Гоблин хохочет. Чем бы его?"
                self.around ^= {"гоблин", "ключ"}
                return "Гоблин повержен. На землю падает ключ."
            case "открыть", "ворота":
                self.over = "ключ" in tools
                return "Ворота открылись. Вы свободны!" if self.over else "Заперто. Чем открыть?"
        return "Ничего не вышло."


def ask_which(readings: tuple[Reading, ...]) -> Reading | None:
    """The parser never guesses, so an ambiguous sentence goes back to the player."""
    numbered = {str(number): reading for number, reading in enumerate(readings, 1)}
    for number, reading in numbered.items():
        print(f"{number}. {reading}")
    return numbered.get(input("Что из этого? ").strip())


def play() -> None:
    parser, yard = Parser(), Yard()
    print(yard.look())
    while not yard.over:
        parsed = parser.parse(input("> "))
        if not parsed.readings:
            print(parsed.reason)
            continue
        reading = ask_which(parsed.readings) if parsed.readings[1:] else parsed.readings[0]
        if reading:
            parser.choose(reading)
            for command in reading.commands:
                if not yard.over:
                    print(yard.act(command))


if __name__ == "__main__":
    try:
        play()
    except (EOFError, KeyboardInterrupt):
        print()
