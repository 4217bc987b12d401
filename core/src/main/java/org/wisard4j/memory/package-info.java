/** What a caller sees of a model's storage: the size of Bloom RAMs, and a copy of one RAM's cells. */
package org.wisard4j.memory;
