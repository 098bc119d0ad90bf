format: 1
level: L2
title: What is left
points: 30
checks:
  - name: writesStock
    about: left.csv has every item with its new count
    hint: Keep the order of stock.csv, and close the file.
    points: 20
    run: &program [kiosk.py, Kiosk.java, kiosk.c]
    files: {stock.csv: "tea,250,8\napple,40,5\n"}
    cases:
      - {stdin: "apple\n2\ndone\n", writes: {left.csv: {from: reference}}}
  - name: soldOut
    about: An item that is sold out stays in left.csv
    hint: Its count is 0.
    points: 10
    run: *program
    files: {stock.csv: "card,120,2\npen,35,0\n"}
    cases:
      - {stdin: "card\n1\ndone\n", writes: {left.csv: {from: reference}}}
