format: 1
level: L1
title: Selling
points: 60
checks:
  - name: sells
    about: A sale prints its cost, and the total adds the sales up
    hint: Take the prices from stock.csv. 105 cents are 1.05.
    points: 24
    run: &program [kiosk.py, Kiosk.java, kiosk.c]
    compare: &free {ignore: [prompts, case]}
    files: &stock {stock.csv: "apple,40,5\ntea,250,8\nmap,999,2\n"}
    cases:
      - {stdin: "apple\n2\ndone\n", prints: {from: reference}}
      - stdin: "pen\n3\ncard\n1\ndone\n"
        files: {stock.csv: "card,120,9\npen,35,7\n"}
        prints: {from: reference}
  - name: unknownItem
    about: An item that is not in the stock is refused
    hint: Do not ask how many. Ask for the next item.
    points: 12
    run: *program
    compare: *free
    files: *stock
    cases:
      - {stdin: "soup\napple\n1\ndone\n", prints: {from: reference}}
  - name: tooMany
    about: The last one can be sold, and no more
    hint: Each sale lowers the count. Asking for exactly what is left is fine.
    points: 12
    run: *program
    compare: *free
    files: *stock
    cases:
      - {stdin: "apple\n6\napple\n5\napple\n1\ndone\n", prints: {from: reference}}
  - name: discount
    about: A total of 10.00 or more gets 1.00 off
    hint: Exactly 10.00 is enough, and 9.99 is not.
    points: 12
    run: *program
    compare: *free
    files: *stock
    cases:
      - {stdin: "map\n1\ndone\n", prints: {from: reference}}
      - {stdin: "tea\n3\ntea\n1\ndone\n", prints: {from: reference}}
