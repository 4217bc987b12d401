/**
 * Threads, seeded randomness, hashes and shared argument checks. Every random choice in the library comes from
 * {@code SeededRandom}, and every thread from {@code Workers}, so that results depend on neither the JDK nor the number
 * of threads.
 */
package org.wisard4j.internal.util;
