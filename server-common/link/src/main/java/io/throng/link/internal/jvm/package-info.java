/** Getting from the JVM what Agrona needs, in a process that Throng did not launch. */
@NullMarked
package io.throng.link.internal.jvm;

import org.jspecify.annotations.NullMarked;
