/**
 * Turns rows into addresses. {@code AddressKernel} does so for many rows and one RAM, and {@code Addresses} for one
 * row. A tuple whose address would not fit in 64 bits gets a fingerprint instead.
 */
package org.wisard4j.mapping.address;
