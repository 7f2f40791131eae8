/** Users' text: checking a setting, reading an address, and quoting either safely in a message. */
@NullMarked
package io.throng.base.internal.text;

import org.jspecify.annotations.NullMarked;
