# Read stock.csv, serve one customer, and write left.csv.
name = input("Item: ")
