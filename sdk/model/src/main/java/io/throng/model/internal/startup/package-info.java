/** How both sides know the loaded sublevels, and their start-up actors by name. */
@NullMarked
package io.throng.model.internal.startup;

import org.jspecify.annotations.NullMarked;
