/** Writing files safely: a crash leaves the old file or the new one, and only one writer changes a model at a time. */
package org.wisard4j.internal.file;
