/**
 * Which discriminator holds which counts. A {@code DiscriminatorSlot} is a label and an id in a bank, and
 * {@code DiscriminatorStore} puts the discriminators with equal mappings in one bank.
 */
package org.wisard4j.classify.store;
