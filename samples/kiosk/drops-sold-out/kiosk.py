"""Sells from stock.csv, and writes what remains to left.csv."""

DISCOUNT_FROM = 1000
DISCOUNT = 100


def money(cents):
    return f"{cents // 100}.{cents % 100:02}"


def main():
    prices, counts = {}, {}
    with open("stock.csv") as stock:
        for line in stock:
            name, price, count = line.strip().split(",")
            prices[name], counts[name] = int(price), int(count)

    total = 0
    while (name := input("Item: ")) != "done":
        if name not in prices:
            print(f"We have no {name}")
            continue
        wanted = int(input("How many: "))
        if wanted > counts[name]:
            print(f"Only {counts[name]} left")
        else:
            cost = wanted * prices[name]
            counts[name] -= wanted
            total += cost
            print(f"{wanted} x {name}: {money(cost)}")

    if total >= DISCOUNT_FROM:
        total -= DISCOUNT
        print(f"Discount: {money(DISCOUNT)}")
    print(f"Total: {money(total)}")

    with open("left.csv", "w") as left:
        for name, price in prices.items():
            if counts[name]:
                left.write(f"{name},{price},{counts[name]}\n")


main()
