FROM work.shells
