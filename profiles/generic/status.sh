#!/bin/sh
# Given a job's id, prints running, success or failed. This is for PBS Pro.
case "$(qstat -x -f "$1" 2>&1)" in
    *"job_state = F"*"Exit_status = 0"*) echo success ;;
    *"job_state = F"* | *"Unknown Job Id"*) echo failed ;;
    *"job history"*)
        echo "PBS keeps no history of jobs. Ask its administrator to set job_history_enable." >&2
        exit 1
        ;;
    *"qstat: not found"* | *"qstat: command not found"*)
        echo "There is no qstat. Change $0 for your scheduler." >&2
        exit 1
        ;;
    *) echo running ;; # Also when the server does not answer: it is asked again.
esac
