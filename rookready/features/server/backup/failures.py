"""Why a backup or its copy failed. The cause is stored as a key, and worded when it is shown."""

import errno
from dataclasses import dataclass
from typing import Self

from rookready.features.server.backup.checking import DamagedBackup
from rookready.sdk import gettext

_CAUSES = {
    errno.ENOSPC: "full",
    errno.EDQUOT: "full",
    errno.EACCES: "forbidden",
    errno.EPERM: "forbidden",
    errno.EROFS: "forbidden",
    errno.ENOENT: "missing",
}


@dataclass
class Failure:
    cause: str
    #: The system's own words, for a cause that has no others.
    detail: str = ""
    is_mailed: bool = False

    @classmethod
    def of(cls, error: Exception, earlier: Self | None = None) -> Self:
        """While something goes on failing it is one failure, of which the owner is mailed once."""
        is_mailed = earlier is not None and earlier.is_mailed
        if isinstance(error, DamagedBackup):
            return cls("damaged", is_mailed=is_mailed)
        if isinstance(error, OSError):
            return cls(_CAUSES.get(error.errno or 0, "other"), error.strerror or str(error), is_mailed)
        return cls("other", type(error).__name__, is_mailed)

    @property
    def reason(self) -> str:
        match self.cause:
            case "full":
                return gettext("The disk is full.")
            case "forbidden":
                return gettext("Rook Ready isn't allowed to write in the folder.")
            case "missing":
                return gettext(
                    "The folder can't be found. If it is on a stick or a drive, plug that in. "
                    "If it is a new one, save the folder again."
                )
            case "damaged":
                return gettext("The file was damaged when it was read back, so the disk may be failing.")
        return gettext("The computer reported this: %(detail)s.", detail=self.detail)
