#include <stdio.h>

int main(void) {
    /* Read stock.csv, serve one customer, and write left.csv. */
    char name[21];
    printf("Item: ");
    scanf("%20s", name);
    return 0;
}
