/* Sells from stock.csv, and writes what remains to left.csv. */
#include <stdio.h>
#include <string.h>

#define MOST_ITEMS 20
#define DISCOUNT_FROM 1000
#define DISCOUNT 100

struct item {
    char name[21];
    int price, count;
};

static struct item items[MOST_ITEMS];
static int size;

static struct item *find(const char *name) {
    for (int i = 0; i < size; i++) {
        if (strcmp(items[i].name, name) == 0) return &items[i];
    }
    return NULL;
}

int main(void) {
    FILE *stock = fopen("stock.csv", "r");
    struct item next;
    while (fscanf(stock, " %20[^,],%d,%d", next.name, &next.price, &next.count) == 3) {
        items[size++] = next;
    }
    fclose(stock);

    int total = 0;
    for (;;) {
        char name[21];
        int wanted;
        printf("Item: ");
        if (scanf("%20s", name) != 1 || strcmp(name, "done") == 0) break;
        struct item *item = find(name);
        printf("How many: ");
        if (scanf("%d", &wanted) != 1) break;
        if (wanted > item->count) {
            printf("Only %d left\n", item->count);
        } else {
            int cost = wanted * item->price;
            item->count -= wanted;
            total += cost;
            printf("%d x %s: %d.%02d\n", wanted, name, cost / 100, cost % 100);
        }
    }

    if (total >= DISCOUNT_FROM) {
        total -= DISCOUNT;
        printf("Discount: %d.%02d\n", DISCOUNT / 100, DISCOUNT % 100);
    }
    printf("Total: %d.%02d\n", total / 100, total % 100);

    FILE *left = fopen("left.csv", "w");
    for (int i = 0; i < size; i++) {
        fprintf(left, "%s,%d,%d\n", items[i].name, items[i].price, items[i].count);
    }
    fclose(left);
    return 0;
}
