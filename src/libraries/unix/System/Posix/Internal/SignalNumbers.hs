-- | The signals of Linux, each under its two names.
module System.Posix.Internal.SignalNumbers where

import Foreign.C.Types (CInt)

type Signal = CInt

sigHUP, lostConnection :: Signal
sigHUP = 1
lostConnection = sigHUP

sigINT, keyboardSignal :: Signal
sigINT = 2
keyboardSignal = sigINT

sigQUIT, keyboardTermination :: Signal
sigQUIT = 3
keyboardTermination = sigQUIT

sigILL, illegalInstruction :: Signal
sigILL = 4
illegalInstruction = sigILL

sigTRAP, breakpointTrap :: Signal
sigTRAP = 5
breakpointTrap = sigTRAP

sigABRT, internalAbort :: Signal
sigABRT = 6
internalAbort = sigABRT

sigBUS, busError :: Signal
sigBUS = 7
busError = sigBUS

sigFPE, floatingPointException :: Signal
sigFPE = 8
floatingPointException = sigFPE

sigKILL, killProcess :: Signal
sigKILL = 9
killProcess = sigKILL

sigUSR1, userDefinedSignal1 :: Signal
sigUSR1 = 10
userDefinedSignal1 = sigUSR1

sigSEGV, segmentationViolation :: Signal
sigSEGV = 11
segmentationViolation = sigSEGV

sigUSR2, userDefinedSignal2 :: Signal
sigUSR2 = 12
userDefinedSignal2 = sigUSR2

sigPIPE, openEndedPipe :: Signal
sigPIPE = 13
openEndedPipe = sigPIPE

sigALRM, realTimeAlarm :: Signal
sigALRM = 14
realTimeAlarm = sigALRM

sigTERM, softwareTermination :: Signal
sigTERM = 15
softwareTermination = sigTERM

sigCHLD, processStatusChanged :: Signal
sigCHLD = 17
processStatusChanged = sigCHLD

sigCONT, continueProcess :: Signal
sigCONT = 18
continueProcess = sigCONT

sigSTOP, softwareStop :: Signal
sigSTOP = 19
softwareStop = sigSTOP

sigTSTP, keyboardStop :: Signal
sigTSTP = 20
keyboardStop = sigTSTP

sigTTIN, backgroundRead :: Signal
sigTTIN = 21
backgroundRead = sigTTIN

sigTTOU, backgroundWrite :: Signal
sigTTOU = 22
backgroundWrite = sigTTOU

sigURG, urgentDataAvailable :: Signal
sigURG = 23
urgentDataAvailable = sigURG

sigXCPU, cpuTimeLimitExceeded :: Signal
sigXCPU = 24
cpuTimeLimitExceeded = sigXCPU

sigXFSZ, fileSizeLimitExceeded :: Signal
sigXFSZ = 25
fileSizeLimitExceeded = sigXFSZ

sigVTALRM, virtualTimerExpired :: Signal
sigVTALRM = 26
virtualTimerExpired = sigVTALRM

sigPROF, profilingTimerExpired :: Signal
sigPROF = 27
profilingTimerExpired = sigPROF

sigPOLL, pollableEvent :: Signal
sigPOLL = 29
pollableEvent = sigPOLL

sigSYS, badSystemCall :: Signal
sigSYS = 31
badSystemCall = sigSYS
