/** The interactive pages that teach WiSARD, each backed by the library's own models. */
package org.wisard4j.web.playground;
