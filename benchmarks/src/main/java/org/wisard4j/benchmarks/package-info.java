/** The programs behind each figure in the docs. They are not shipped. */
package org.wisard4j.benchmarks;
