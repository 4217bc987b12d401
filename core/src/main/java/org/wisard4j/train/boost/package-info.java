/**
 * The search for boosted RAMs, a multi-pass family. A trial adds RAMs on every fold until the held rows gain no more.
 * After a few unlike openings, the search tries neighbours of the best settings so far.
 */
package org.wisard4j.train.boost;
