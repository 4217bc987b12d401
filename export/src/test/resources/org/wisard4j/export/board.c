/* Runs a header's test on the emulated Cortex-M3 of an MPS2 board, which ends with status 0 if it passes. */
#define model_NO_MAIN
#include "model_test.c"

static void reset(void) {
    /* The semihosting call to exit, with "application exit" or "run-time error" as its reason. */
    uint32_t outcome = model_wrong_answers() == 0 ? 0x20026 : 0x20023;
    register uint32_t call __asm__("r0") = 0x18;
    register uint32_t reason __asm__("r1") = outcome;
    __asm__ volatile("bkpt 0xab" : : "r"(call), "r"(reason));
}

/* The top of the stack, and where to start. A fault finds no handler, and ends the emulator with an error. */
__attribute__((section(".vectors"), used)) static void (*const vectors[16])(void) = {(void (*)(void))0x20010000, reset};
