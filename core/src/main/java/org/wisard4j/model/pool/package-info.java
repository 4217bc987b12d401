/** How a pool of discriminators grows, for both ClusWiSARD and ClusRegression WiSARD. */
package org.wisard4j.model.pool;
