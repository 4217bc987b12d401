/* How many rows get another answer than the library gave. */
long $_wrong_answers(void);
long $_wrong_answers(void) {
    long wrong = 0;
    for (long row = 0; row < $_ROWS; row++) {
        wrong += $_ANSWER(rows[row]) != answers[row];
    }
    return wrong;
}

/* On a chip with nothing to print to, define this and call the function above from a main of your own. */
#ifndef $_NO_MAIN
#include <stdio.h>

int main(void) {
    long wrong = $_wrong_answers();
    printf("%ld of %ld answers are the library's\n%s\n", $_ROWS - wrong, $_ROWS, wrong == 0 ? "PASS" : "FAIL");
    return wrong != 0;
}
#endif
