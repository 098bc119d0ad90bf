import csv

with open("stock.csv", newline="") as file:
    rows = list(csv.reader(file))

costs = []
while True:
    answer = input("What would you like (or done)? ")
    if answer == "done":
        break
    matches = [row for row in rows if row[0] == answer]
    if matches:
        row = matches[0]
        number = int(input(f"Number of {answer}s > "))
        if number <= int(row[2]):
            row[2] = int(row[2]) - number
            costs.append(number * int(row[1]))
            print(number, "x", answer + ":", format(costs[-1] / 100, ".2f"))
        else:
            print("only", row[2], "left")
    else:
        print("we have no", answer)

if sum(costs) > 999:
    print("discount: 1.00")
    costs.append(-100)
print("TOTAL:", format(sum(costs) / 100, ".2f"))

with open("left.csv", "w", newline="") as file:
    csv.writer(file).writerows(rows)
