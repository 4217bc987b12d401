/**
 * Rows of bits, the input of every model. A {@link org.wisard4j.bits.BitMatrix} is stored transposed, so that one word
 * holds one position of 64 rows and addresses can be made for all of them at once.
 */
package org.wisard4j.bits;
